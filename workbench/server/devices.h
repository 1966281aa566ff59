/* The worker's list of devices. */
#pragma once

#include "workbench/server/pipes.h"

/* A request that names a driver's library is first told why that does not load, if it does not. */
void kiln_devices_answer(const kiln_pipes *pipes, const kiln_message *request);

/* Every queue is profiled, and the program is not to notice. */
#pragma once

#include "workbench/layer/layer.h"

#include <stdint.h>

/* Numbers a process's queues from 1. */
uint32_t kiln_queue_lane(cl_command_queue queue);

/* A launch that is being saved gives the program a marker in place of its own event, so that what
 * follows it waits for the saving too. Questions about the marker then go to the launch. */
void kiln_event_stands_for(cl_event marker, cl_event launch);

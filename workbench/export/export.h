/* An experiment as a stand-alone C program. This is the worker's side of kiln_client_export(). */
#pragma once

#include "plan/plan.h"

/* `result` is a successful inspection's. Its message then says how to build the program, or it
 * becomes a failure. */
void kiln_export(const kiln_plan *plan, kiln_result *result, const char *folder);

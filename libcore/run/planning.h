/* Planning for a built program, and saying in the result what was planned. */
#pragma once

#include "device/program.h"
#include "plan/planner.h"

/* kiln_plan_make(), with the program giving the rest of `inputs`. The result gets what was learnt,
 * also after a failure. */
bool kiln_plan_program(kiln_program *program, kiln_program *reference_program,
                       kiln_plan_inputs inputs, const kiln_plan **plan, kiln_result *result,
                       kiln_error *error);

/* One launch of a plan's kernels, with the arguments that are its own. */
#pragma once

#include "execute/execution.h"

/* Queues `count` of the plan's steps as the launch of that number, after resetting what is to be.
 */
bool kiln_execution_launch(kiln_execution *execution, const kiln_step *steps, size_t count,
                           size_t launch, kiln_error *error);

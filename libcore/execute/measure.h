/* Launching a plan, and timing it. */
#pragma once

#include "execute/execution.h"

/* One untimed run from the arrays as they stand, in the progress's present phase: every launch of
 * the reference kernel, or of every other step. */
bool kiln_execute_reference(kiln_execution *execution, kiln_error *error);
bool kiln_execute_once(kiln_execution *execution, kiln_error *error);

/* A warm-up, then the timed runs, each from fresh inputs. The arrays keep the last one's output,
 * and `result` gets the times. */
bool kiln_measure(kiln_execution *execution, kiln_result *result, kiln_error *error);

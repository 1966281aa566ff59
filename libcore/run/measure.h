/* Launching a plan, and timing it. */
#pragma once

#include "run/plan.h"

/* One run from the arrays as they stand: every launch of every step. It is not timed. */
bool kiln_measure_once(kiln_plan *plan, kiln_error *error);

/* Runs the reference kernel, makes its outputs the expected values, and refills the arrays. */
bool kiln_measure_reference(kiln_plan *plan, kiln_error *error);

/* A warm-up, then the timed runs, each from fresh inputs. The arrays keep the last one's output. */
bool kiln_measure(kiln_plan *plan, kiln_error *error);

/* Sorts `times`, of which there is at least one, and returns their median. */
double kiln_sort_for_median(uint64_t *times, size_t count);

/* Queues one kernel, with the plan's swapped pair exchanged or not. */
bool kiln_step_launch(kiln_step *step, bool swapped, kiln_error *error);

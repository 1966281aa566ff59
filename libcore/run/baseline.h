/* One run's output as the yardstick for later runs with other settings. It stands in for arrays
 * that have no reference. It is not independent, so matching it never makes a run "verified". */
#pragma once

#include "run/verify.h"

/* Copies those arrays of a finished run. It outlives the result; a result that was compared with
 * it must not outlive it. */
kiln_baseline *kiln_baseline_new(const kiln_result *result, kiln_error *error);
void kiln_baseline_free(kiln_baseline *baseline);

/* Before the run: makes the hooks' baseline, if there is one, those arrays' expectation. */
bool kiln_baseline_expect(kiln_plan *plan, kiln_error *error);

/* After it: an array of partial results changes with the work-groups, so only its sum counts. */
void kiln_baseline_reconcile(kiln_plan *plan, kiln_finding *findings);

/* True, with `fault` set, for a sum or a count that differs from the baseline's. */
bool kiln_baseline_find_fault(const kiln_plan *plan, const kiln_array *array,
                              const kiln_finding *finding, kiln_error *fault);

/* Counts as formulas of the sizes, from how far a kernel goes into its arrays at a few shapes. */
#pragma once

#include "workbench/stress/case.h"

#define KILN_PROBES 3

/* Its sizes are multiples of `unit`, and each two of them come in either order among the probes. */
kiln_case kiln_probe_case(const kiln_subject *subject, size_t index, size_t unit);

/* Fills in each argument's extent. It is the reference kernel's if there is one, unless
 * `of_tested`. False when that could not run. */
bool kiln_probe_measure(const kiln_subject *subject, const kiln_case *probe, size_t index,
                        bool of_tested, size_t *extents);

/* Fills in a rule for each argument, under the subject's present mappings. */
void kiln_probe_fit_counts(const kiln_subject *subject, kiln_array_rule *rules);

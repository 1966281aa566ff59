/* Judging single elements: the one definition of "matches" and of "never written". Indices count
 * components. Safe from several threads. */
#pragma once

#include "run/plan.h"

/* The expected values from `first` on: in `scratch`, or wherever they already are. A host reference
 * must have been prepared. NULL on failure. */
const void *kiln_expected_values(const kiln_plan *plan, const kiln_array *array, size_t first,
                                 size_t count, void *scratch, kiln_error *error);

/* Refuses an integer array's formula when it passes through numbers that doubles round. */
bool kiln_check_exact(const kiln_array *array, size_t index, kiln_error *error);

/* Whether this is the second run, with another poison: see kiln_array.suspects. */
bool kiln_is_confirming(const kiln_array *array);
bool kiln_is_unwritten(const kiln_array *array, size_t index, const void *value);
/* Whether a reference kernel left this element unwritten. */
bool kiln_reference_skips(const kiln_array *array, size_t index);

bool kiln_matches(const kiln_plan *plan, const kiln_array *array, size_t index, const void *value,
                  const void *expected);
/* `magnitude` is the sum of the elements' absolute values. */
bool kiln_sum_matches(const kiln_plan *plan, const kiln_array *array, double sum, double magnitude);

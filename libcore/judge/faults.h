/* The ways in which an array can be wrong, in words. */
#pragma once

#include "judge/finding.h"

/* Each returns true, with `fault` set, when it finds its kind of fault. */
typedef bool kiln_fault_finder(kiln_finding *finding, kiln_error *fault);
kiln_fault_finder kiln_find_overrun, kiln_find_changed_input, kiln_find_mismatch,
    kiln_find_wrong_sum;

/* "elements" or "components"; and what they were compared with. */
const char *kiln_units_of(const kiln_array *array);
const char *kiln_yardstick_of(const kiln_finding *finding);

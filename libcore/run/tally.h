/* One pass over an array after a run, on every core. Indices count components. */
#pragma once

#include "run/plan.h"

#define KILN_MISMATCHES_LISTED 8

/* How often something was seen, and where first. */
typedef struct {
    size_t count;
    size_t first;
} kiln_sightings;

typedef struct {
    bool changed;
    size_t first_changed;
    double sum;          /* of what was written */
    double absolute_sum; /* only where a sum is expected */
    size_t nans;
    size_t infinities;
    kiln_sightings new_non_finite; /* where the array was finite before, and no reference agrees */
    kiln_sightings unwritten;
    size_t mismatches;
    size_t mismatch_at[KILN_MISMATCHES_LISTED];
    double largest_error;
    double largest_relative_error;
    uint64_t transfer_ns;
} kiln_tally;

bool kiln_tally_array(kiln_plan *plan, kiln_array *array, kiln_tally *tally, kiln_error *error);

/* How many elements there are up to the last one written in the slack; 0 when none was. */
bool kiln_tally_slack(kiln_plan *plan, const kiln_array *array, size_t *reach, kiln_error *error);

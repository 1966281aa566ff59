/* A sample's reference, computed on the host for the stretch that is being looked at. */
#pragma once

#include "run/plan.h"

/* Makes components first..first+count of every output available to the next two functions. */
bool kiln_host_reference_prepare(kiln_plan *plan, size_t first, size_t count, kiln_error *error);
const void *kiln_host_reference_values(const kiln_plan *plan, const kiln_array *array,
                                       size_t index);
double kiln_host_reference_magnitude(const kiln_plan *plan, size_t index);

/* What one launch's work has taken so far; NaN when the reference never ran. */
double kiln_host_reference_ns(const kiln_plan *plan);

/* Frees what is cheap to compute again; and everything. */
void kiln_host_reference_trim(kiln_plan *plan);
void kiln_host_reference_free(kiln_plan *plan);

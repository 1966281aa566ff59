/* Giving arrays their starting contents. */
#pragma once

#include "run/plan.h"

/* kiln_contents_fill() of the array's starting contents, on every core. */
bool kiln_fill_values(const kiln_array *array, size_t first, size_t count, void *values,
                      kiln_error *error);

/* The first fill: every array. It records the upload's time. */
bool kiln_fill_all(kiln_plan *plan, kiln_error *error);
/* Before each later run: the arrays that a kernel may have changed. */
bool kiln_fill_again(kiln_plan *plan, kiln_error *error);

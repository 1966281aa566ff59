/* How far a number may lie from the one that was expected. */
#pragma once

#include "plan/plan.h"

typedef struct {
    double rtol; /* of the expected number; NaN unless the user set one */
    double atol;
    double rounding; /* otherwise this share of the terms behind it */
} kiln_tolerance;

kiln_tolerance kiln_tolerance_for(const kiln_plan *plan, const kiln_array *array);

/* `magnitude` is the size of those terms. */
bool kiln_tolerance_allows(const kiln_tolerance *tolerance, double value, double expected,
                           double magnitude);

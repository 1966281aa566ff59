/* How far a number may lie from the expected one before anything is measured: see inquiry.h. */
#pragma once

#include "plan/plan.h"

typedef struct {
    double rtol; /* of the expected number; NaN unless the user set one */
    double atol;
    double of_value; /* otherwise the larger of this share of the expected number, */
    double of_terms; /* and this share of the terms behind it */
} kiln_tolerance;

kiln_tolerance kiln_tolerance_for(const kiln_plan *plan, const kiln_array *array);

/* `magnitude` is the size of those terms. */
double kiln_tolerance_at(const kiln_tolerance *tolerance, double expected, double magnitude);
bool kiln_tolerance_allows(const kiln_tolerance *tolerance, double value, double expected,
                           double magnitude);

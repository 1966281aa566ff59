/* How far a number may lie from the expected one before anything is measured: see inquiry.h. */
#pragma once

#include "plan/plan.h"

typedef struct {
    double rtol; /* of the expected number; NaN unless the user set one */
    double atol;
    double of_value;      /* otherwise the larger of this share of the expected number, */
    double of_terms;      /* and this share of the terms behind it */
    double most_by_terms; /* since terms that cancel would excuse anything */
    bool is_one_level;    /* `atol` is OpenCL's leeway for write_imagef() */
} kiln_tolerance;

/* Beyond this share of an array's largest value, nothing is called rounding. */
#define KILN_GROSS_SHARE 0.02

/* The share that a sound method's rounding is not expected to pass. */
double kiln_coarse_share(kiln_scalar scalar);

kiln_tolerance kiln_tolerance_for(const kiln_plan *plan, const kiln_array *array,
                                  bool rounds_in_halves);

/* `magnitude` is the size of those terms. */
double kiln_tolerance_at(const kiln_tolerance *tolerance, double expected, double magnitude);
bool kiln_tolerance_allows(const kiln_tolerance *tolerance, double value, double expected,
                           double magnitude);

#include "judge/tolerance.h"

#include <math.h>

/* However long a sample's sum, its bound stays below this share. */
static const double most_share = 1e-3;

double kiln_coarse_share(kiln_scalar scalar)
{
    return scalar == KILN_HALF ? 4e-3 : scalar == KILN_FLOAT ? 5e-4 : 1e-9;
}

/* Two kernels can be measured against each other exactly, so little is taken on trust. */
static double plain_ulps(const kiln_plan *plan, const kiln_array *array)
{
    if (array->expected.kind == KILN_REFERENCE_HOST) {
        const bool iterated = plan->swap[0] || !kiln_array_is_poisoned(array);
        return (2 + 2 * sqrt(plan->host.terms)) * (iterated ? (double)plan->launches : 1);
    }
    return array->expected.kind == KILN_REFERENCE_KERNEL || array->type.scalar == KILN_HALF
               ? 2
               : KILN_FORMULA_ULPS;
}

kiln_tolerance kiln_tolerance_for(const kiln_plan *plan, const kiln_array *array,
                                  bool rounds_in_halves)
{
    const kiln_scalar scalar = array->type.scalar;
    const double rtol = kiln_experiment_number(plan->experiment, KILN_KEY_RTOL, NAN);
    if (kiln_pixel_is_normalised(array->image.pixel) && !array->read_only && isnan(rtol) &&
        !kiln_plan_setting(plan, KILN_KEY_ATOL, NULL))
        return (kiln_tolerance){rtol, .atol = 1, .is_one_level = true};
    /* A device may flush a float below the smallest normal one to zero. A half keeps its last bit,
     * and unless the source may compute in halves, the terms behind it were floats. */
    const bool is_half = scalar == KILN_HALF;
    const double least = kiln_scalar_tiny(scalar) * (is_half ? kiln_scalar_epsilon(scalar) : 1);
    const double atol =
        kiln_experiment_number(plan->experiment, KILN_KEY_ATOL, isnan(rtol) ? least : 0);
    const double share = plain_ulps(plan, array) * kiln_scalar_epsilon(scalar);
    const double of_floats = KILN_FORMULA_ULPS * kiln_scalar_epsilon(KILN_FLOAT);
    if (is_half)
        return (kiln_tolerance){rtol,     atol, share, rounds_in_halves ? share : of_floats,
                                INFINITY, false};
    return (kiln_tolerance){rtol,     atol, fmin(share, most_share), fmin(share, most_share),
                            INFINITY, false};
}

double kiln_tolerance_at(const kiln_tolerance *tolerance, double expected, double magnitude)
{
    if (!isnan(tolerance->rtol))
        return tolerance->atol + tolerance->rtol * fabs(expected);
    return tolerance->atol + fmax(tolerance->of_value * fabs(expected),
                                  fmin(tolerance->of_terms * magnitude, tolerance->most_by_terms));
}

bool kiln_tolerance_allows(const kiln_tolerance *tolerance, double value, double expected,
                           double magnitude)
{
    if (!isfinite(value) || !isfinite(expected))
        return value == expected || (isnan(value) && isnan(expected));
    return fabs(value - expected) <= kiln_tolerance_at(tolerance, expected, magnitude);
}

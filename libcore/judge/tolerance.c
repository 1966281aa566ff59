#include "judge/tolerance.h"

#include <math.h>

kiln_tolerance kiln_tolerance_for(const kiln_plan *plan, const kiln_array *array)
{
    const kiln_scalar scalar = array->type.scalar;
    const double rtol = kiln_experiment_number(plan->experiment, KILN_KEY_RTOL, NAN);
    /* A device may flush what is below the smallest normal number to zero. */
    const double atol = kiln_experiment_number(plan->experiment, KILN_KEY_ATOL,
                                               isnan(rtol) ? kiln_scalar_tiny(scalar) : 0);
    /* A few ULP, growing with the length of a sum. */
    const bool iterated = plan->swap[0] || !kiln_array_is_poisoned(array);
    const double ulps =
        (2 + 2 * sqrt(array->expected.terms)) * (iterated ? (double)plan->launches : 1);
    return (kiln_tolerance){rtol, atol, ulps * kiln_scalar_epsilon(scalar)};
}

bool kiln_tolerance_allows(const kiln_tolerance *tolerance, double value, double expected,
                           double magnitude)
{
    if (!isfinite(value) || !isfinite(expected))
        return value == expected || (isnan(value) && isnan(expected));
    const double relative =
        isnan(tolerance->rtol) ? tolerance->rounding * magnitude : tolerance->rtol * fabs(expected);
    return fabs(value - expected) <= relative + tolerance->atol;
}

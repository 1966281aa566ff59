#include "run/compare.h"

#include "run/host_reference.h"

#include <math.h>
#include <string.h>

const void *kiln_expected_values(const kiln_plan *plan, const kiln_array *array, size_t first,
                                 size_t count, void *scratch, kiln_error *error)
{
    if (array->expected_from_host)
        return kiln_host_reference_values(plan, array, first);
    if (kiln_contents_fill(&array->expected, first, count, SIZE_MAX, scratch, error))
        return scratch;
    kiln_blame(error, KILN_KEY_EXPECT, array->name);
    return NULL;
}

static bool is_all(const kiln_array *array, const unsigned char *value, unsigned char byte)
{
    for (size_t i = 0; i < kiln_scalar_size(array->type.scalar); i++)
        if (value[i] != byte)
            return false;
    return true;
}

bool kiln_holds_poison(const kiln_array *array, const void *value)
{
    return array->poisoned && is_all(array, value, array->before.byte);
}

bool kiln_is_unwritten(const kiln_array *array, size_t index, const void *value)
{
    const bool confirming = array->before.byte != KILN_POISON;
    return kiln_holds_poison(array, value) && (!confirming || array->suspects[index]);
}

/* `default_ulps` of `magnitude` applies unless the user set a relative tolerance. */
static bool is_close(const kiln_plan *plan, const kiln_array *array, double value, double expected,
                     double default_ulps, double magnitude)
{
    if (!isfinite(value) || !isfinite(expected))
        return value == expected || (isnan(value) && isnan(expected));
    const kiln_scalar scalar = array->type.scalar;
    const double rtol = kiln_experiment_number(plan->experiment, KILN_KEY_RTOL, NAN);
    const double relative = isnan(rtol) ? default_ulps * kiln_scalar_epsilon(scalar) * magnitude
                                        : rtol * fabs(expected);
    /* A device may flush what is below the smallest normal number to zero. */
    const double absolute = kiln_experiment_number(plan->experiment, KILN_KEY_ATOL,
                                                   isnan(rtol) ? kiln_scalar_tiny(scalar) : 0);
    return fabs(value - expected) <= relative + absolute;
}

static double magnitude_at(const kiln_plan *plan, const kiln_array *array, size_t index)
{
    double magnitude = 0;
    if (array->expected_from_host)
        magnitude = kiln_host_reference_magnitude(plan, index);
    else if (array->expected.kind == KILN_CONTENTS_FORMULA)
        magnitude = kiln_formula_magnitude(array->expected.formula, index);
    return isfinite(magnitude) ? magnitude : 0;
}

bool kiln_matches(const kiln_plan *plan, const kiln_array *array, size_t index, const void *value,
                  const void *expected)
{
    if (kiln_is_unwritten(array, index,
                          value)) /* right only where a reference kernel skips it too */
        return array->expected_from_kernel && is_all(array, expected, KILN_POISON);
    const kiln_scalar scalar = array->type.scalar;
    if (memcmp(value, expected, kiln_scalar_size(scalar)) == 0)
        return true;
    double got = 0;
    double wanted = 0;
    kiln_scalar_load(scalar, value, 1, &got);
    kiln_scalar_load(scalar, expected, 1, &wanted);
    if (!kiln_scalar_is_real(scalar)) /* different longs can be the same double */
        return is_close(plan, array, got == wanted ? nextafter(got, INFINITY) : got, wanted, 0, 0);
    return is_close(plan, array, got, wanted, array->ulps, fabs(wanted)) ||
           is_close(plan, array, got, wanted, array->ulps, magnitude_at(plan, array, index));
}

bool kiln_sum_matches(const kiln_plan *plan, const kiln_array *array, double sum)
{
    return is_close(plan, array, sum, array->expected_sum, array->ulps, fabs(array->expected_sum));
}

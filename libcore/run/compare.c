#include "run/compare.h"

#include "base/error.h"
#include "base/size.h"
#include "model/value.h"
#include "run/host_reference.h"

#include <math.h>
#include <string.h>

enum {
    NEIGHBOURS = 16 /* on each side */
};

bool kiln_check_exact(const kiln_array *array, size_t index, kiln_error *error)
{
    if (array->expected.kind != KILN_CONTENTS_FORMULA || kiln_scalar_is_real(array->type.scalar) ||
        kiln_formula_is_exact(array->expected.formula, index))
        return true;
    (void)kiln_refuse(error,
                      "At i = %zu the formula reaches 2^53, where it is no longer exact, so it "
                      "cannot judge whole numbers. Use a list, a file or another kernel.",
                      index);
    kiln_blame(error, KILN_KEY_EXPECT, array->name);
    return false;
}

/* A kernel that rounds a long as the formula does would pass. */
static bool check_longs(const kiln_array *array, size_t first, size_t count, const void *values,
                        kiln_error *error)
{
    const kiln_scalar scalar = array->type.scalar;
    if (array->expected.kind != KILN_CONTENTS_FORMULA ||
        (scalar != KILN_LONG && scalar != KILN_ULONG))
        return true;
    for (size_t k = 0; k < count; k++)
        if (fabs(kiln_value_number(kiln_value_load(scalar, values, k))) >= KILN_FORMULA_EXACT_LIMIT)
            return kiln_check_exact(array, first + k, error);
    return true;
}

const void *kiln_expected_values(const kiln_plan *plan, const kiln_array *array, size_t first,
                                 size_t count, void *scratch, kiln_error *error)
{
    if (array->expected_from_host)
        return kiln_host_reference_values(plan, array, first);
    if (kiln_contents_fill(&array->expected, first, count, SIZE_MAX, scratch, error))
        return check_longs(array, first, count, scratch, error) ? scratch : NULL;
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

bool kiln_is_confirming(const kiln_array *array)
{
    return array->poisoned && array->before.byte != KILN_POISON;
}

bool kiln_is_unwritten(const kiln_array *array, size_t index, const void *value)
{
    return array->poisoned && is_all(array, value, array->before.byte) &&
           (!kiln_is_confirming(array) || array->suspects[index]);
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

/* A file or a kernel does not show its terms. But an element that lies among large values of both
 * signs is probably small because terms of that size cancelled. */
static double magnitude_of_neighbours(const kiln_array *array, size_t index)
{
    const size_t first = index - kiln_size_min(index, NEIGHBOURS);
    const size_t count =
        kiln_size_min(index + NEIGHBOURS + 1, kiln_array_components(array)) - first;
    double stored[2 * NEIGHBOURS + 1];
    double numbers[2 * NEIGHBOURS + 1];
    kiln_contents_fill(&array->expected, first, count, 0, stored, NULL);
    kiln_scalar_load(array->type.scalar, stored, count, numbers);
    double lowest = 0;
    double highest = 0;
    for (size_t k = 0; k < count; k++) {
        lowest = numbers[k] < lowest ? numbers[k] : lowest;
        highest = numbers[k] > highest ? numbers[k] : highest;
    }
    return fmin(-lowest, highest);
}

static double magnitude_at(const kiln_plan *plan, const kiln_array *array, size_t index)
{
    double magnitude = 0;
    if (array->expected_from_host)
        magnitude = kiln_host_reference_magnitude(plan, index);
    else if (array->expected.kind == KILN_CONTENTS_FORMULA)
        magnitude = kiln_formula_magnitude(array->expected.formula, index);
    else if (array->expected.kind == KILN_CONTENTS_DATA)
        magnitude = magnitude_of_neighbours(array, index);
    return isfinite(magnitude) ? magnitude : 0;
}

bool kiln_reference_skips(const kiln_array *array, size_t index)
{
    const size_t size = kiln_scalar_size(array->type.scalar);
    return array->expected_from_kernel && array->poisoned &&
           is_all(array, (const unsigned char *)array->expected.data.values + index * size,
                  KILN_POISON);
}

bool kiln_matches(const kiln_plan *plan, const kiln_array *array, size_t index, const void *value,
                  const void *expected)
{
    if (kiln_is_unwritten(array, index, value))
        return kiln_reference_skips(array, index);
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

bool kiln_sum_matches(const kiln_plan *plan, const kiln_array *array, double sum, double magnitude)
{
    return is_close(plan, array, sum, array->expected_sum, array->ulps, magnitude);
}

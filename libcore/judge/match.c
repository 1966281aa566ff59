#include "judge/match.h"

#include "model/colours.h"

#include <math.h>
#include <string.h>

bool kiln_expected_prepare(kiln_finding *finding, size_t first, size_t count, kiln_error *error)
{
    kiln_reference *reference = &finding->reference;
    if (reference->methods && reference->methods->prepare &&
        !reference->methods->prepare(reference, first, count, error))
        return false;
    if (reference->is_exact)
        finding->tolerance.of_value = finding->tolerance.of_terms = 0;
    return true;
}

void kiln_expected_trim(kiln_finding *finding)
{
    if (finding->reference.methods && finding->reference.methods->trim)
        finding->reference.methods->trim(&finding->reference);
}

const void *kiln_expected_values(const kiln_finding *finding, size_t first, size_t count,
                                 void *scratch, kiln_error *error)
{
    return finding->reference.methods->values(&finding->reference, first, count, scratch, error);
}

static bool is_poison(const kiln_contents *before, const unsigned char *value)
{
    for (size_t i = 0; i < kiln_scalar_size(before->scalar); i++)
        if (value[i] != before->byte)
            return false;
    return true;
}

bool kiln_is_unwritten(const kiln_finding *finding, size_t index, const void *value)
{
    return kiln_array_is_poisoned(finding->array) && is_poison(&finding->stored->before, value) &&
           (!kiln_finding_is_confirming(finding) || finding->suspects[index]);
}

bool kiln_reference_skips(const kiln_finding *finding, size_t index)
{
    double scratch = 0;
    return finding->reference.is_recorded && kiln_array_is_poisoned(finding->array) &&
           is_poison(&finding->array->before,
                     kiln_expected_values(finding, index, 1, &scratch, NULL));
}

static double magnitude_at(const kiln_finding *finding, size_t index)
{
    const kiln_reference *reference = &finding->reference;
    const double magnitude =
        reference->methods->magnitude ? reference->methods->magnitude(reference, index) : 0;
    return isfinite(magnitude) ? magnitude : 0;
}

static bool matches_flushed(const kiln_finding *finding, size_t index, double got)
{
    const kiln_reference *reference = &finding->reference;
    double flushed = 0;
    return isnan(finding->tolerance.rtol) && reference->methods->flushed &&
           reference->methods->flushed(reference, index, &flushed) &&
           kiln_tolerance_allows(&finding->tolerance, got, flushed, 0);
}

bool kiln_matches(const kiln_finding *finding, size_t index, const void *value,
                  const void *expected)
{
    if (kiln_is_unwritten(finding, index, value))
        return kiln_reference_skips(finding, index);
    if (finding->differences && finding->differences[index] == KILN_DIFFERENCE_ROUNDING)
        return true;
    const kiln_scalar scalar = finding->array->type.scalar;
    if (memcmp(value, expected, kiln_scalar_size(scalar)) == 0)
        return true;
    double got = 0;
    double wanted = 0;
    kiln_scalar_load(scalar, value, 1, &got);
    kiln_scalar_load(scalar, expected, 1, &wanted);
    const kiln_tolerance *tolerance = &finding->tolerance;
    if (kiln_pixel_is_packed(finding->array->image.pixel))
        return kiln_packed_distance(finding->array->image.pixel, (uint32_t)got, (uint32_t)wanted) <=
               tolerance->atol;
    if (!kiln_scalar_is_real(scalar)) /* different longs can be the same double */
        return kiln_tolerance_allows(tolerance, got == wanted ? nextafter(got, INFINITY) : got,
                                     wanted, 0);
    return kiln_tolerance_allows(tolerance, got, wanted, 0) ||
           kiln_tolerance_allows(tolerance, got, wanted, magnitude_at(finding, index)) ||
           matches_flushed(finding, index, got);
}

double kiln_allowed_at(const kiln_finding *finding, size_t index, double expected)
{
    kiln_tolerance tolerance = finding->tolerance;
    tolerance.most_by_terms = INFINITY;
    return kiln_tolerance_at(&tolerance, expected, magnitude_at(finding, index));
}

double kiln_sum_scale(const kiln_finding *finding)
{
    const kiln_census *census = &finding->census;
    return fmax(fabs(finding->sum.expected), fmin(sqrt(census->square_sum), census->absolute_sum));
}

/* Each element brings its own rounding, however they cancel. */
bool kiln_sum_matches(const kiln_finding *finding)
{
    kiln_tolerance tolerance = finding->tolerance;
    tolerance.of_terms = tolerance.of_value;
    if (tolerance.is_one_level)
        tolerance.atol = (double)kiln_finding_components(finding);
    tolerance.most_by_terms =
        kiln_coarse_share(finding->array->type.scalar) * kiln_sum_scale(finding);
    return finding->sum.ruling.worst == KILN_DIFFERENCE_ROUNDING ||
           kiln_tolerance_allows(&tolerance, finding->census.sum, finding->sum.expected,
                                 finding->census.absolute_sum);
}

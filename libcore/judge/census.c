#include "judge/census.h"

#include "base/host.h"
#include "base/size.h"
#include "execute/storage.h"
#include "judge/match.h"

#include <math.h>
#include <string.h>

enum {
    BLOCK = 1024
};

/* Room for a block of any scalar type. */
typedef double block[BLOCK];

typedef struct {
    kiln_census census;
    bool failed;
    kiln_error error;
} part_census;

typedef struct {
    kiln_finding *finding;
    const char *values;
    size_t first;
    part_census parts[KILN_MAX_THREADS];
} census_job;

static void sight(kiln_sightings *sightings, size_t index, size_t count)
{
    if (sightings->count == 0)
        sightings->first = index;
    sightings->count += count;
}

static void find_change(const kiln_finding *finding, const char *values, size_t first, size_t count,
                        kiln_census *census)
{
    const size_t size = kiln_scalar_size(finding->array->type.scalar);
    block before;
    kiln_contents_fill(&finding->stored->before, first, count, 0, before, NULL);
    if (memcmp(values, before, count * size) == 0)
        return;
    size_t byte = 0;
    while (values[byte] == ((const char *)before)[byte])
        byte++;
    census->changed = true;
    census->first_changed = first + byte / size;
}

/* Four running sums, so that the additions overlap. */
static double add_up(const double *numbers, size_t count)
{
    double sums[4] = {0};
    size_t k = 0;
    for (; k + 4 <= count; k += 4)
        for (size_t lane = 0; lane < 4; lane++)
            sums[lane] += numbers[k + lane];
    for (; k < count; k++)
        sums[0] += numbers[k];
    return sums[0] + sums[1] + sums[2] + sums[3];
}

static bool may_hold_poison(const kiln_finding *finding, const double *numbers, size_t count)
{
    double poison = 0;
    if (!kiln_array_is_poisoned(finding->array))
        return false;
    kiln_contents_gather(&finding->stored->before, &(double){0}, 1, &poison);
    double found = 0; /* a double, so that this loop vectorises */
    for (size_t k = 0; k < count; k++)
        found = numbers[k] == poison ? 1 : found;
    return found != 0;
}

static void count_non_finite(const kiln_finding *finding, size_t index, double number,
                             bool expected, kiln_census *census)
{
    double before = 0;
    kiln_contents_gather(&finding->stored->before, &(double){(double)index}, 1, &before);
    census->nans += isnan(number) != 0;
    census->infinities += isinf(number) != 0;
    if (isfinite(before) && !expected)
        sight(&census->new_non_finite, index, 1);
}

static void count_mismatch(const kiln_finding *finding, size_t index, bool unwritten,
                           kiln_census *census)
{
    if (census->mismatches < KILN_MISMATCHES_LISTED)
        census->mismatch_at[census->mismatches] = index;
    census->mismatches++;
    census->missing += unwritten;
    census->surplus += kiln_reference_skips(finding, index);
}

static void count_error(double number, double wanted, kiln_census *census)
{
    const double distance = isnan(number - wanted) ? INFINITY : fabs(number - wanted);
    census->largest_error = fmax(census->largest_error, distance);
    census->largest_relative_error =
        fmax(census->largest_relative_error, isfinite(wanted) ? distance / fabs(wanted) : distance);
    census->largest_expected = fmax(census->largest_expected, isfinite(wanted) ? fabs(wanted) : 0);
}

/* The slow way, for a block that is not plainly right. `expected` may be NULL. */
static void examine_elements(const census_job *job, const char *values, const char *expected,
                             size_t first, size_t count, const double *numbers, kiln_census *census)
{
    const kiln_finding *finding = job->finding;
    const kiln_array *array = finding->array;
    const size_t size = kiln_scalar_size(array->type.scalar);
    block wanted;
    if (expected)
        kiln_scalar_load(array->type.scalar, expected, count, wanted);
    for (size_t k = 0; k < count; k++) {
        const size_t index = first + k;
        const bool unwritten = kiln_is_unwritten(finding, index, values + k * size);
        const bool matches =
            expected && kiln_matches(finding, index, values + k * size, expected + k * size);
        if (unwritten && finding->suspects)
            finding->suspects[index] = 1;
        if (unwritten)
            sight(&census->unwritten, index, 1);
        else
            census->sum += numbers[k];
        if (!isfinite(numbers[k]))
            count_non_finite(finding, index, numbers[k], matches, census);
        if (expected && !matches)
            count_mismatch(finding, index, unwritten, census);
        if (expected && !unwritten && (!matches || isfinite(numbers[k] - wanted[k])))
            count_error(numbers[k], wanted[k], census);
        if (expected && !isfinite(wanted[k]))
            census->expects_non_finite = true;
    }
}

static bool census_block(const census_job *job, const char *values, size_t first, size_t count,
                         part_census *part)
{
    const kiln_finding *finding = job->finding;
    const kiln_array *array = finding->array;
    kiln_census *census = &part->census;
    if (!census->changed && !finding->census.changed)
        find_change(finding, values, first, count, census);
    const bool checked = kiln_finding_has_reference(finding);
    if (array->read_only && !checked && !array->expected.has_sum)
        return true;

    block scratch;
    const char *expected =
        checked ? kiln_expected_values(finding, first, count, scratch, &part->error) : NULL;
    if (checked && !expected)
        return false;
    block numbers;
    kiln_scalar_load(array->type.scalar, values, count, numbers);
    for (size_t k = 0; (array->expected.has_sum || finding->kept) && k < count; k++)
        if (!kiln_is_unwritten(finding, first + k,
                               values + k * kiln_scalar_size(array->type.scalar))) {
            census->absolute_sum += fabs(numbers[k]);
            census->square_sum += numbers[k] * numbers[k];
        }
    const double sum = add_up(numbers, count);
    if (isfinite(sum) && !may_hold_poison(finding, numbers, count) &&
        (!expected || memcmp(values, expected, count * kiln_scalar_size(array->type.scalar)) == 0))
        census->sum += sum;
    else
        examine_elements(job, values, expected, first, count, numbers, census);
    return true;
}

static void census_part(size_t index, size_t first, size_t count, void *user_data)
{
    census_job *job = user_data;
    part_census part = {0}; /* on this thread's stack, away from the others' cache lines */
    const size_t size = kiln_scalar_size(job->finding->array->type.scalar);
    for (size_t at = first; at < first + count && !part.failed; at += BLOCK)
        part.failed = !census_block(job, job->values + at * size, job->first + at,
                                    kiln_size_min(BLOCK, first + count - at), &part);
    job->parts[index] = part;
}

static void merge(kiln_census *total, const kiln_census *later)
{
    if (!total->changed)
        total->first_changed = later->first_changed;
    total->changed |= later->changed;
    total->sum += later->sum;
    total->absolute_sum += later->absolute_sum;
    total->square_sum += later->square_sum;
    total->nans += later->nans;
    total->infinities += later->infinities;
    sight(&total->new_non_finite, later->new_non_finite.first, later->new_non_finite.count);
    sight(&total->unwritten, later->unwritten.first, later->unwritten.count);
    for (size_t i = 0; i < later->mismatches && total->mismatches + i < KILN_MISMATCHES_LISTED; i++)
        total->mismatch_at[total->mismatches + i] = later->mismatch_at[i];
    total->missing += later->missing;
    total->surplus += later->surplus;
    total->expects_non_finite |= later->expects_non_finite;
    total->largest_expected = fmax(total->largest_expected, later->largest_expected);
    total->mismatches += later->mismatches;
    total->largest_error = fmax(total->largest_error, later->largest_error);
    total->largest_relative_error =
        fmax(total->largest_relative_error, later->largest_relative_error);
}

static bool census_chunk(void *values, size_t first, size_t count, void *user_data,
                         kiln_error *error)
{
    census_job *job = user_data;
    kiln_finding *finding = job->finding;
    if (!kiln_expected_prepare(finding, first, count, error))
        return false;
    job->values = values;
    job->first = first;
    const size_t parts = kiln_parallel_parts(count);
    kiln_parallel(count, parts, census_part, job);
    for (size_t i = 0; i < parts; i++) {
        if (job->parts[i].failed) {
            *error = job->parts[i].error;
            return false;
        }
        merge(&finding->census, &job->parts[i].census);
    }
    const kiln_execution *execution = finding->stored->execution;
    const double done = (double)(finding->stored - execution->arrays) +
                        (double)(first + count) / (double)kiln_finding_components(finding);
    return kiln_progress_advance(execution->progress,
                                 done / (double)kiln_plan_all_arrays(execution->plan), error);
}

bool kiln_census_take(kiln_finding *finding, kiln_error *error)
{
    const kiln_array *array = finding->array;
    finding->census = (kiln_census){0};
    /* The fields of a struct get a second poison together. */
    const bool may_equal_poison = array->whole_behind || (array->type.scalar != KILN_FLOAT &&
                                                          array->type.scalar != KILN_DOUBLE);
    if (kiln_array_is_poisoned(array) && may_equal_poison && !finding->suspects &&
        !(finding->suspects = kiln_pages_new(kiln_array_room(array), error)))
        return false;
    census_job job = {.finding = finding};
    kiln_stream stream = {
        finding->stored, KILN_ACCESS_READ, 0, finding->count, census_chunk, &job, 0};
    const bool ok = kiln_storage_stream(&stream, error);
    finding->census.transfer_ns = stream.transfer_ns;
    return ok;
}

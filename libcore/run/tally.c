#include "run/tally.h"

#include "base/host.h"
#include "base/size.h"
#include "run/compare.h"
#include "run/host_reference.h"
#include "run/storage.h"

#include <math.h>
#include <string.h>

enum {
    BLOCK = 1024
};

/* Room for a block of any scalar type. */
typedef double block[BLOCK];

typedef struct {
    kiln_tally tally;
    bool failed;
    kiln_error error;
} part_tally;

typedef struct {
    kiln_plan *plan;
    const kiln_array *array;
    kiln_tally *total;
    const char *values;
    size_t first;
    part_tally parts[KILN_MAX_THREADS];
} tally_job;

static void sight(kiln_sightings *sightings, size_t index, size_t count)
{
    if (sightings->count == 0)
        sightings->first = index;
    sightings->count += count;
}

static void find_change(const kiln_array *array, const char *values, size_t first, size_t count,
                        kiln_tally *tally)
{
    const size_t size = kiln_scalar_size(array->type.scalar);
    block before;
    kiln_contents_fill(&array->before, first, count, 0, before, NULL);
    if (memcmp(values, before, count * size) == 0)
        return;
    size_t byte = 0;
    while (values[byte] == ((const char *)before)[byte])
        byte++;
    tally->changed = true;
    tally->first_changed = first + byte / size;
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

static bool may_hold_poison(const kiln_array *array, const double *numbers, size_t count)
{
    double poison = 0;
    if (!array->poisoned)
        return false;
    kiln_contents_gather(&array->before, &(double){0}, 1, &poison);
    double found = 0; /* a double, so that this loop vectorises */
    for (size_t k = 0; k < count; k++)
        found = numbers[k] == poison ? 1 : found;
    return found != 0;
}

static void count_non_finite(const kiln_array *array, size_t index, double number, bool expected,
                             kiln_tally *tally)
{
    double before = 0;
    kiln_contents_gather(&array->before, &(double){(double)index}, 1, &before);
    tally->nans += isnan(number) != 0;
    tally->infinities += isinf(number) != 0;
    if (isfinite(before) && !expected)
        sight(&tally->new_non_finite, index, 1);
}

static void count_mismatch(size_t index, double number, double wanted, kiln_tally *tally)
{
    if (tally->mismatches < KILN_MISMATCHES_LISTED)
        tally->mismatch_at[tally->mismatches] = index;
    tally->mismatches++;
    const double distance = isnan(number - wanted) ? INFINITY : fabs(number - wanted);
    tally->largest_error = fmax(tally->largest_error, distance);
    tally->largest_relative_error = fmax(tally->largest_relative_error, distance / fabs(wanted));
}

/* The slow way, for a block that is not plainly right. `expected` may be NULL. */
static void examine_elements(const tally_job *job, const char *values, const char *expected,
                             size_t first, size_t count, const double *numbers, kiln_tally *tally)
{
    const kiln_array *array = job->array;
    const size_t size = kiln_scalar_size(array->type.scalar);
    block wanted;
    if (expected)
        kiln_scalar_load(array->type.scalar, expected, count, wanted);
    for (size_t k = 0; k < count; k++) {
        const size_t index = first + k;
        const bool unwritten = kiln_is_unwritten(array, index, values + k * size);
        const bool matches = expected && kiln_matches(job->plan, array, index, values + k * size,
                                                      expected + k * size);
        if (unwritten && array->suspects)
            array->suspects[index] = 1;
        if (unwritten)
            sight(&tally->unwritten, index, 1);
        else
            tally->sum += numbers[k];
        if (!isfinite(numbers[k]))
            count_non_finite(array, index, numbers[k], matches, tally);
        if (expected && !matches)
            count_mismatch(index, unwritten ? wanted[k] : numbers[k], wanted[k], tally);
        else if (expected && isfinite(numbers[k] - wanted[k]) && !unwritten)
            tally->largest_error = fmax(tally->largest_error, fabs(numbers[k] - wanted[k]));
    }
}

static bool tally_block(const tally_job *job, const char *values, size_t first, size_t count,
                        part_tally *part)
{
    const kiln_array *array = job->array;
    kiln_tally *tally = &part->tally;
    if (!tally->changed && !job->total->changed)
        find_change(array, values, first, count, tally);
    const bool checked = kiln_array_has_reference(array);
    if (array->read_only && !checked && !array->has_expected_sum)
        return true;

    block scratch;
    const char *expected =
        checked ? kiln_expected_values(job->plan, array, first, count, scratch, &part->error)
                : NULL;
    if (checked && !expected)
        return false;
    block numbers;
    kiln_scalar_load(array->type.scalar, values, count, numbers);
    for (size_t k = 0; array->has_expected_sum && k < count; k++)
        tally->absolute_sum += fabs(numbers[k]);
    const double sum = add_up(numbers, count);
    if (isfinite(sum) && !may_hold_poison(array, numbers, count) &&
        (!expected || memcmp(values, expected, count * kiln_scalar_size(array->type.scalar)) == 0))
        tally->sum += sum;
    else
        examine_elements(job, values, expected, first, count, numbers, tally);
    return true;
}

static void tally_part(size_t index, size_t first, size_t count, void *user_data)
{
    tally_job *job = user_data;
    part_tally part = {0}; /* on this thread's stack, away from the others' cache lines */
    const size_t size = kiln_scalar_size(job->array->type.scalar);
    for (size_t at = first; at < first + count && !part.failed; at += BLOCK)
        part.failed = !tally_block(job, job->values + at * size, job->first + at,
                                   kiln_size_min(BLOCK, first + count - at), &part);
    job->parts[index] = part;
}

static void merge(kiln_tally *total, const kiln_tally *later)
{
    if (!total->changed)
        total->first_changed = later->first_changed;
    total->changed |= later->changed;
    total->sum += later->sum;
    total->absolute_sum += later->absolute_sum;
    total->nans += later->nans;
    total->infinities += later->infinities;
    sight(&total->new_non_finite, later->new_non_finite.first, later->new_non_finite.count);
    sight(&total->unwritten, later->unwritten.first, later->unwritten.count);
    for (size_t i = 0; i < later->mismatches && total->mismatches + i < KILN_MISMATCHES_LISTED; i++)
        total->mismatch_at[total->mismatches + i] = later->mismatch_at[i];
    total->mismatches += later->mismatches;
    total->largest_error = fmax(total->largest_error, later->largest_error);
    total->largest_relative_error =
        fmax(total->largest_relative_error, later->largest_relative_error);
}

static bool tally_chunk(void *values, size_t first, size_t count, void *user_data,
                        kiln_error *error)
{
    tally_job *job = user_data;
    kiln_plan *plan = job->plan;
    if (job->array->expected_from_host && !kiln_host_reference_prepare(plan, first, count, error))
        return false;
    job->values = values;
    job->first = first;
    const size_t parts = kiln_parallel_parts(count);
    kiln_parallel(count, parts, tally_part, job);
    for (size_t i = 0; i < parts; i++) {
        if (job->parts[i].failed) {
            *error = job->parts[i].error;
            return false;
        }
        merge(job->total, &job->parts[i].tally);
    }
    const double done = (double)(first + count) / (double)kiln_array_components(job->array);
    return kiln_plan_advance(
        plan, ((double)(job->array - plan->arrays) + done) / (double)plan->array_count, error);
}

bool kiln_tally_array(kiln_plan *plan, kiln_array *array, kiln_tally *tally, kiln_error *error)
{
    *tally = (kiln_tally){0};
    const bool may_equal_poison =
        array->type.scalar != KILN_FLOAT && array->type.scalar != KILN_DOUBLE;
    if (array->poisoned && may_equal_poison && !array->suspects &&
        !(array->suspects = kiln_pages_new(kiln_array_room(array), error)))
        return false;
    tally_job job = {.plan = plan, .array = array, .total = tally};
    kiln_stream stream = {array, KILN_ACCESS_READ, 0, array->count, tally_chunk, &job, 0};
    const bool ok = kiln_storage_stream(plan, &stream, error);
    tally->transfer_ns = stream.transfer_ns;
    return ok;
}

typedef struct {
    const kiln_array *array;
    const char *values;
    size_t first;
    size_t ends[KILN_MAX_THREADS]; /* one past the last written component that each part saw */
} slack_job;

static size_t end_of_difference(const char *a, const char *b, size_t count, size_t size)
{
    size_t bytes = memcmp(a, b, count * size) == 0 ? 0 : count * size;
    while (bytes > 0 && a[bytes - 1] == b[bytes - 1])
        bytes--;
    return (bytes + size - 1) / size;
}

static void scan_slack_part(size_t part, size_t first, size_t count, void *user_data)
{
    slack_job *job = user_data;
    const kiln_array *array = job->array;
    const size_t size = kiln_scalar_size(array->type.scalar);
    for (size_t at = first; at < first + count; at += BLOCK) {
        const size_t length = kiln_size_min(BLOCK, first + count - at);
        const size_t index = job->first + at;
        block before;
        kiln_contents_fill(&array->before, index, length, 0, before, NULL);
        size_t end = end_of_difference(job->values + at * size, (const char *)before, length, size);
        /* What only the reference wrote is output too. It never saw the second poison. */
        if (array->expected_from_kernel && !kiln_is_confirming(array)) {
            const char *expected = (const char *)array->expected.data.values + index * size;
            end =
                kiln_size_max(end, end_of_difference(expected, (const char *)before, length, size));
        }
        if (end)
            job->ends[part] = index + end;
    }
}

static bool scan_slack_chunk(void *values, size_t first, size_t count, void *user_data,
                             kiln_error *error)
{
    (void)error;
    slack_job *job = user_data;
    job->values = values;
    job->first = first;
    kiln_parallel(count, kiln_parallel_parts(count), scan_slack_part, job);
    return true;
}

bool kiln_tally_slack(kiln_plan *plan, const kiln_array *array, size_t *reach, kiln_error *error)
{
    slack_job job = {.array = array};
    kiln_stream stream = {
        array, KILN_ACCESS_READ, array->count, array->slack, scan_slack_chunk, &job, 0};
    if (array->slack && !kiln_storage_stream(plan, &stream, error))
        return false;
    size_t end = 0;
    for (size_t i = 0; i < KILN_MAX_THREADS; i++)
        end = kiln_size_max(end, job.ends[i]);
    *reach = (end + array->type.components - 1) / array->type.components;
    return true;
}

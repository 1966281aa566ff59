#include "judge/outputs.h"

#include "base/error.h"
#include "base/size.h"
#include "execute/storage.h"
#include "judge/allowance.h"
#include "judge/elements.h"
#include "judge/match.h"
#include "judge/structs.h"

#include <math.h>
#include <stdlib.h>

enum {
    SHOWN_AT_START = 4,
    SHOWN_BETWEEN = 3,
    SHOWN_AT_END = 3,
    SHOWN_IN_FULL = 16,
    LONGEST_TEXT = 256,
};

static int compare_elements(const void *a, const void *b)
{
    const size_t first = ((const kiln_element *)a)->index;
    const size_t second = ((const kiln_element *)b)->index;
    return (first > second) - (first < second);
}

static size_t choose_samples(size_t total, const kiln_census *census, kiln_element *samples)
{
    size_t count = 0;
    for (size_t i = 0; i < (total <= SHOWN_IN_FULL ? total : SHOWN_AT_START); i++)
        samples[count++].index = i;
    if (total <= SHOWN_IN_FULL)
        return count;
    for (size_t i = 1; i <= SHOWN_BETWEEN; i++)
        samples[count++].index = total / (SHOWN_BETWEEN + 1) * i;
    for (size_t i = 1; i <= SHOWN_AT_END; i++)
        samples[count++].index = total - i;
    for (size_t i = 0; i < kiln_size_min(census->mismatches, KILN_MISMATCHES_LISTED); i++)
        samples[count++].index = census->mismatch_at[i];
    qsort(samples, count, sizeof *samples, compare_elements);
    size_t unique = 1;
    for (size_t i = 1; i < count; i++)
        if (samples[i].index != samples[unique - 1].index)
            samples[unique++] = samples[i];
    return unique;
}

static const char *find_text(const kiln_finding *finding, kiln_pool *pool)
{
    const kiln_array *array = finding->array;
    char text[LONGEST_TEXT + 1] = "";
    const size_t length = kiln_size_min(kiln_finding_components(finding), LONGEST_TEXT);
    if (kiln_scalar_size(array->type.scalar) != 1 || array->type.opaque || array->image.kind ||
        !kiln_storage_read(finding->stored, 0, length, text, NULL) || !text[0])
        return NULL;
    for (size_t i = 0; i < length; i++)
        if ((text[i] < ' ' || text[i] > '~') && text[i] != '\0' && text[i] != '\n')
            return NULL;
    return kiln_pool_string(pool, text);
}

static bool publish_output(kiln_finding *finding, kiln_result *result, kiln_error *error)
{
    const kiln_array *array = finding->array;
    const kiln_census *census = &finding->census;
    kiln_pool *pool = kiln_result_pool(result);
    kiln_element *samples =
        kiln_pool_alloc(pool, SHOWN_IN_FULL + KILN_MISMATCHES_LISTED, sizeof *samples);
    if (!samples)
        return kiln_fail_memory(error);
    const bool checked = kiln_finding_has_reference(finding);
    const kiln_output output = {
        .name = kiln_pool_string(pool, array->name),
        .type = kiln_pool_string(pool, kiln_type_name(array->type).text),
        .count = finding->count,
        .sum = array->read_only && !checked && !array->expected.has_sum ? NAN : census->sum,
        .text = find_text(finding, pool),
        .checked = checked,
        .mismatches = census->mismatches,
        .largest_error = checked ? census->largest_error : NAN,
        .unwritten = census->unwritten.count,
        .nans = census->nans,
        .infinities = census->infinities,
        .tolerance = kiln_allowance_of(finding, pool),
        .samples = samples,
        .sample_count = choose_samples(kiln_finding_components(finding), census, samples),
    };
    KILN_APPEND(pool, result->outputs, result->output_count, output);
    result->time_ns.download += (double)census->transfer_ns;
    return kiln_elements_fetch(finding, samples, output.sample_count, error);
}

static bool publish_array(kiln_finding *finding, kiln_result *result, kiln_error *error)
{
    kiln_expected_trim(finding); /* a whole chunk's worth, where a few elements are wanted */
    const size_t first = result->output_count;
    const size_t count = kiln_array_field_count(finding->array);
    for (size_t i = 0; i < count; i++)
        if (!publish_array(kiln_finding_fields(finding) + i, result, error))
            return false;
    const size_t last = result->output_count;
    if ((finding->is_output || last > first) && !publish_output(finding, result, error))
        return false;
    if (count && result->output_count > last)
        kiln_struct_sum_up((kiln_output *)&result->outputs[last], &result->outputs[first],
                           last - first);
    return true;
}

bool kiln_outputs_publish(kiln_judge *judge, kiln_result *result, kiln_error *error)
{
    result->time_ns.host = judge->host.elapsed_ns;
    result->time_ns.download = 0;
    for (size_t i = 0; i < judge->execution->plan->array_count; i++)
        if (!publish_array(&judge->findings[i], result, error))
            return false;
    return true;
}

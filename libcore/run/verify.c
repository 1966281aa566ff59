#include "run/verify.h"

#include "base/error.h"
#include "base/size.h"
#include "run/baseline.h"
#include "run/fill.h"
#include "run/host_reference.h"
#include "run/measure.h"
#include "run/storage.h"
#include "run/view.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SHOWN_AT_START = 4,
    SHOWN_BETWEEN = 3,
    SHOWN_AT_END = 3,
    SHOWN_IN_FULL = 16,
    LONGEST_TEXT = 256,
};

/* What a kernel wrote past a guessed count is output too, and is shown and checked as such. */
static bool grow_to_fit(kiln_plan *plan, kiln_array *array, kiln_finding *finding,
                        kiln_error *error)
{
    size_t reach = 0;
    if (!kiln_tally_slack(plan, array, &reach, error))
        return false;
    if (reach > 0) {
        finding->guessed_count = finding->guessed_count ? finding->guessed_count : array->count;
        array->slack -= reach - array->count;
        array->count = reach;
    }
    return true;
}

static bool examine(kiln_plan *plan, kiln_finding *findings, kiln_error *error)
{
    for (size_t i = 0; i < plan->array_count; i++) {
        kiln_array *array = &plan->arrays[i];
        kiln_finding *finding = &findings[i];
        if (!kiln_guards_inspect(plan, array, &finding->trespass, error))
            return false;
        if (kiln_array_is_scratch(array))
            continue;
        if (!grow_to_fit(plan, array, finding, error) ||
            !kiln_tally_array(plan, array, &finding->tally, error))
            return false;
        const bool expected = array->expected_from_kernel ? finding->tally.mismatches > 0
                                                          : kiln_array_has_reference(array);
        finding->is_output = finding->tally.changed || expected || array->has_expected_sum;
    }
    return true;
}

/* See kiln_array.suspects. */
static bool confirm_suspects(kiln_plan *plan, kiln_finding *findings, kiln_error *error)
{
    bool any = false;
    for (size_t i = 0; i < plan->array_count; i++) {
        kiln_array *array = &plan->arrays[i];
        if (array->suspects && findings[i].tally.unwritten.count > 0) {
            array->before.byte = (unsigned char)~KILN_POISON;
            any = true;
        }
    }
    return !any ||
           (kiln_plan_enter(plan, KILN_PHASE_MEASURE, 1, error) && kiln_fill_again(plan, error) &&
            kiln_measure_once(plan, error) && kiln_plan_enter(plan, KILN_PHASE_VERIFY, 1, error) &&
            examine(plan, findings, error));
}

static int compare_elements(const void *a, const void *b)
{
    const size_t first = ((const kiln_element *)a)->index;
    const size_t second = ((const kiln_element *)b)->index;
    return (first > second) - (first < second);
}

static size_t choose_samples(size_t total, const kiln_tally *tally, kiln_element *samples)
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
    for (size_t i = 0; i < kiln_size_min(tally->mismatches, KILN_MISMATCHES_LISTED); i++)
        samples[count++].index = tally->mismatch_at[i];
    qsort(samples, count, sizeof *samples, compare_elements);
    size_t unique = 1;
    for (size_t i = 1; i < count; i++)
        if (samples[i].index != samples[unique - 1].index)
            samples[unique++] = samples[i];
    return unique;
}

static const char *find_text(kiln_plan *plan, const kiln_array *array)
{
    char text[LONGEST_TEXT + 1] = "";
    const size_t length = kiln_size_min(kiln_array_components(array), LONGEST_TEXT);
    if (kiln_scalar_size(array->type.scalar) != 1 || array->type.opaque ||
        !kiln_storage_read(plan, array, 0, length, text, NULL) || !text[0])
        return NULL;
    for (size_t i = 0; i < length; i++)
        if ((text[i] < ' ' || text[i] > '~') && text[i] != '\0' && text[i] != '\n')
            return NULL;
    return kiln_pool_string(kiln_result_pool(plan->result), text);
}

static bool publish_output(kiln_plan *plan, const kiln_array *array, const kiln_tally *tally,
                           kiln_error *error)
{
    kiln_result *result = plan->result;
    kiln_pool *pool = kiln_result_pool(result);
    kiln_element *samples =
        kiln_pool_alloc(pool, SHOWN_IN_FULL + KILN_MISMATCHES_LISTED, sizeof *samples);
    if (!samples)
        return kiln_fail_memory(error);
    const bool checked = kiln_array_has_reference(array);
    const kiln_output output = {
        .name = kiln_pool_string(pool, array->name),
        .type = kiln_pool_string(pool, kiln_type_name(array->type).text),
        .count = array->count,
        .sum = array->read_only && !checked && !array->has_expected_sum ? NAN : tally->sum,
        .text = find_text(plan, array),
        .checked = checked,
        .mismatches = tally->mismatches,
        .largest_error = checked ? tally->largest_error : NAN,
        .unwritten = tally->unwritten.count,
        .nans = tally->nans,
        .infinities = tally->infinities,
        .samples = samples,
        .sample_count = choose_samples(kiln_array_components(array), tally, samples),
    };
    KILN_APPEND(pool, result->outputs, result->output_count, output);
    result->time_ns.download += (double)tally->transfer_ns;
    return kiln_view_elements(result, array->name, samples, output.sample_count, error);
}

static void publish_speeds(const kiln_plan *plan)
{
    kiln_result *result = plan->result;
    const double kernel_ns = result->time_ns.kernel;
    if (!kiln_status_is_success(result->status) || !(kernel_ns > 0))
        return;
    result->gb_per_s = plan->bytes > 0 ? plan->bytes / kernel_ns : NAN;
    result->gflop_per_s = plan->flops > 0 ? plan->flops / kernel_ns : NAN;
    result->speedup = result->time_ns.host / kernel_ns;
}

bool kiln_verify(kiln_plan *plan, kiln_error *error)
{
    kiln_finding *findings = kiln_pool_alloc(&plan->pool, plan->array_count, sizeof *findings);
    if (!findings)
        return kiln_fail_memory(error);
    if (!kiln_plan_enter(plan, KILN_PHASE_VERIFY, 1, error) || !examine(plan, findings, error))
        return false;
    plan->result->time_ns.host = kiln_host_reference_ns(plan);
    if (!confirm_suspects(plan, findings, error))
        return false;
    kiln_host_reference_trim(plan);
    kiln_baseline_reconcile(plan, findings);

    plan->finished = true;
    plan->result->time_ns.download = 0;
    for (size_t i = 0; i < plan->array_count; i++)
        if (findings[i].is_output &&
            !publish_output(plan, &plan->arrays[i], &findings[i].tally, error))
            return false;
    kiln_verdict(plan, findings);
    publish_speeds(plan);
    return true;
}

#include "judge/baseline.h"

#include "base/error.h"
#include "base/host.h"
#include "base/size.h"
#include "execute/slack.h"
#include "execute/storage.h"
#include "judge/match.h"

#include <stdlib.h>
#include <string.h>

/* Counts are in components. */
typedef struct kiln_kept_array {
    const char *name;
    kiln_scalar scalar;
    kiln_recording recording;
    size_t written;
    double sum;
    kiln_range range;
} kiln_kept_array;

struct kiln_baseline {
    kiln_pool pool;
    kiln_runnable maker;
    kiln_program *reference_program; /* which its plan borrows from, or NULL */
    size_t array_count;
    kiln_kept_array arrays[];
};

static const kiln_range *range_of(const kiln_array *array)
{
    return &array->count_text.step->range;
}

static bool lacks_reference(const kiln_array *array)
{
    return !array->read_only && array->expected.kind == KILN_REFERENCE_NONE &&
           !kiln_array_whole(array)->expected.has_sum && !array->expected.has_sum &&
           !kiln_array_field_count(array);
}

static void take_stock(const kiln_finding *finding, kiln_kept_array *kept)
{
    const size_t size = kiln_scalar_size(kept->scalar);
    for (size_t i = 0; i < kept->recording.count; i++) {
        char *value = (char *)kept->recording.values + i * size;
        if (kiln_is_unwritten(finding, i, value)) {
            memset(value, finding->array->before.byte, size); /* it may hold the second poison */
            continue;
        }
        double number = 0;
        kiln_scalar_load(kept->scalar, value, 1, &number);
        kept->written++;
        kept->sum += number;
    }
}

static bool keep(kiln_baseline *baseline, const kiln_finding *finding, kiln_error *error)
{
    const kiln_array *array = finding->array;
    const size_t count = kiln_finding_components(finding);
    kiln_kept_array *kept = &baseline->arrays[baseline->array_count++];
    *kept = (kiln_kept_array){
        .name = kiln_pool_string(&baseline->pool, array->name),
        .scalar = array->type.scalar,
        .recording = {kiln_pages_new(count * kiln_scalar_size(array->type.scalar), error), count},
        .range = *range_of(array),
    };
    if (!kept->recording.values ||
        !kiln_storage_read(finding->stored, 0, count, kept->recording.values, error))
        return false;
    take_stock(finding, kept);
    return !baseline->pool.exhausted || kiln_fail_memory(error);
}

kiln_baseline *kiln_baseline_new(kiln_runnable maker, kiln_program *reference_program,
                                 const kiln_finding *findings, kiln_error *error)
{
    const kiln_plan *plan = maker.plan;
    kiln_baseline *baseline =
        calloc(1, sizeof *baseline + kiln_plan_all_arrays(plan) * sizeof *baseline->arrays);
    bool ok = baseline || kiln_fail_memory(error);
    /* A host function covers all that is output. Any other array is scratch. */
    for (size_t i = 0; ok && !plan->defaults.host.compute && i < kiln_plan_all_arrays(plan); i++)
        ok = !lacks_reference(&plan->arrays[i]) || keep(baseline, &findings[i], error);
    if (ok) {
        baseline->maker = maker;
        baseline->reference_program = reference_program;
        return baseline;
    }
    kiln_baseline_free(baseline);
    return NULL;
}

kiln_runnable kiln_baseline_maker(const kiln_baseline *baseline)
{
    return baseline->maker;
}

void kiln_baseline_free(kiln_baseline *baseline)
{
    if (!baseline)
        return;
    for (size_t i = 0; i < baseline->array_count; i++)
        kiln_pages_free(baseline->arrays[i].recording.values);
    kiln_plan_free(baseline->maker.plan);
    kiln_program_free(baseline->maker.program);
    kiln_program_free(baseline->reference_program);
    kiln_pool_clear(&baseline->pool);
    free(baseline);
}

bool kiln_baseline_expect(const kiln_baseline *baseline, const kiln_plan *plan,
                          kiln_finding *findings, kiln_error *error)
{
    for (size_t i = 0; i < baseline->array_count; i++) {
        const kiln_kept_array *kept = &baseline->arrays[i];
        const kiln_array *array = kiln_plan_array(plan, kept->name);
        if (!array || !lacks_reference(array) || array->type.scalar != kept->scalar)
            return kiln_refuse(
                error,
                "With these settings the array %s is missing or of another type, so it "
                "cannot be compared with the untuned output.",
                kept->name);
        kiln_finding *finding = &findings[array - plan->arrays];
        finding->reference = kiln_reference_recorded(array, &kept->recording);
        finding->kept = kept;
        if (!kiln_slack_fill(finding->stored, kept->recording.count / array->type.components,
                             error))
            return false;
    }
    return true;
}

static size_t count_items(const kiln_range *range)
{
    return kiln_shape_volume(range->global);
}

static size_t count_groups(const kiln_range *range)
{
    return count_items(range) / kiln_size_max(kiln_shape_volume(range->local), 1);
}

static size_t count_written(const kiln_finding *finding)
{
    return kiln_finding_components(finding) - finding->census.unwritten.count;
}

static bool same_share(size_t written, size_t writers, size_t written_before, size_t writers_before)
{
    return written > 0 && written % writers == 0 &&
           kiln_size_times(written / writers, writers_before) == written_before;
}

/* Whether each work-group, or each work-item, wrote as much as in the baseline, while the work was
 * dealt out differently. */
static bool holds_partial_results(const kiln_finding *finding)
{
    const kiln_array *array = finding->array;
    const size_t written = count_written(finding);
    const kiln_range *now = range_of(array);
    const kiln_range *before = &finding->kept->range;
    const size_t written_before = finding->kept->written;
    const bool by_group =
        same_share(written, count_groups(now), written_before, count_groups(before));
    if (written != written_before)
        return by_group ||
               same_share(written, count_items(now), written_before, count_items(before));
    const bool reshaped = memcmp(now->local, before->local, sizeof now->local) != 0;
    return by_group && reshaped && kiln_shape_volume(now->local) > 1 &&
           written == count_groups(now) * array->type.components;
}

static bool is_read_by_a_later_step(const kiln_array *array)
{
    const kiln_plan *plan = array->count_text.step->plan;
    for (const kiln_step *step = array->count_text.step + 1; step < plan->steps + plan->step_count;
         step++)
        for (size_t i = 0; i < step->kernel->parameter_count; i++)
            if (step->bindings[i].array == kiln_array_whole(array) &&
                step->bindings[i].parameter->read_only)
                return true;
    return false;
}

static bool falls_short(const kiln_finding *finding)
{
    return count_written(finding) < finding->kept->written;
}

void kiln_baseline_reconcile(kiln_finding *finding)
{
    if (!finding->kept || (finding->census.mismatches == 0 && !falls_short(finding)) ||
        !holds_partial_results(finding))
        return;
    finding->reference = (kiln_reference){0};
    finding->census.mismatches = finding->census.missing = finding->census.surplus = 0;
    finding->census.largest_error = finding->census.largest_relative_error = 0;
    finding->sum.expected = finding->kept->sum;
    finding->sum.terms = finding->kept->recording.count;
    /* What a later step reads is judged by that step's output. */
    finding->is_output = finding->sum.is_expected = !is_read_by_a_later_step(finding->array);
    finding->kept = finding->is_output ? finding->kept : NULL;
}

bool kiln_baseline_find_fault(kiln_finding *finding, kiln_error *fault)
{
    if (!finding->kept || !kiln_finding_has_reference(finding) || !falls_short(finding))
        return false;
    kiln_error_set(fault, KILN_WRONG, "%s has %s elements, and the untuned output has %s.",
                   finding->array->name, kiln_format_count(count_written(finding)).text,
                   kiln_format_count(finding->kept->written).text);
    return true;
}

#include "judge/baseline.h"

#include "base/error.h"
#include "base/host.h"
#include "base/size.h"
#include "execute/slack.h"
#include "execute/storage.h"
#include "judge/match.h"
#include "judge/same_inputs.h"

#include <stdlib.h>
#include <string.h>

/* Counts are in components. */
typedef struct kiln_kept_array {
    const char *name;
    kiln_baseline_role role;
    bool is_changed;
    bool is_right; /* by its own reference, if it has one */
    kiln_scalar scalar;
    kiln_kept_output recording;
    size_t written;
    double sum;
    kiln_range range;
} kiln_kept_array;

struct kiln_baseline {
    kiln_pool pool;
    kiln_baseline_role role;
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

static bool has_reference(const kiln_array *array)
{
    return array->expected.kind != KILN_REFERENCE_NONE || array->expected.has_sum;
}

static bool is_worth_keeping(kiln_baseline_role role, const kiln_array *array)
{
    /* A host function covers all that is output. Any other array is scratch. */
    if (role == KILN_BASELINE_UNTUNED)
        return !array->count_text.step->plan->defaults.host.compute && lacks_reference(array);
    const bool is_handed_on = kiln_array_is_poisoned(array) && is_read_by_a_later_step(array);
    return !array->read_only && !kiln_array_is_scratch(array) && !kiln_array_field_count(array) &&
           (has_reference(array) || !is_handed_on);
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
        .role = baseline->role,
        .is_changed = finding->census.changed,
        .is_right = finding->census.mismatches == 0 &&
                    (!finding->sum.is_expected || kiln_sum_matches(finding)),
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

kiln_baseline *kiln_baseline_new(kiln_baseline_role role, kiln_runnable maker,
                                 kiln_program *reference_program, const kiln_finding *findings,
                                 kiln_error *error)
{
    const kiln_plan *plan = maker.plan;
    kiln_baseline *baseline =
        calloc(1, sizeof *baseline + kiln_plan_all_arrays(plan) * sizeof *baseline->arrays);
    bool ok = baseline || kiln_fail_memory(error);
    if (ok)
        baseline->role = role;
    for (size_t i = 0; ok && i < kiln_plan_all_arrays(plan); i++)
        ok = !is_worth_keeping(role, &plan->arrays[i]) || keep(baseline, &findings[i], error);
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

const char *kiln_baseline_word(const kiln_finding *finding)
{
    return finding->kept->role == KILN_BASELINE_OLD ? "old" : "untuned";
}

const char *kiln_baseline_output(const kiln_finding *finding)
{
    return finding->kept->role == KILN_BASELINE_OLD ? "the old output" : "the untuned output";
}

bool kiln_baseline_overrules(const kiln_baseline *baseline)
{
    return baseline && baseline->role == KILN_BASELINE_OLD;
}

static bool hold_to(const kiln_kept_array *kept, kiln_finding *finding, kiln_error *error)
{
    finding->reference = kiln_reference_recorded(finding->array, &kept->recording);
    finding->kept = kept;
    return kiln_slack_fill(finding->stored, kept->recording.count / finding->array->type.components,
                           error);
}

static bool expect_untuned(const kiln_kept_array *kept, kiln_finding *finding, kiln_error *error)
{
    if (finding && lacks_reference(finding->array) && finding->array->type.scalar == kept->scalar)
        return hold_to(kept, finding, error);
    return kiln_refuse(error,
                       "With these settings the array %s is missing or of another type, so it "
                       "cannot be compared with the untuned output.",
                       kept->name);
}

/* Two that match it may differ by twice its tolerance, or in how they split a sum. */
static bool have_one_reference(const kiln_array *old, const kiln_array *new)
{
    const kiln_expectation *a = &old->expected;
    const kiln_expectation *b = &new->expected;
    return a->kind == b->kind &&
           (a->kind == KILN_REFERENCE_HOST
                ? old->count_text.step->plan->defaults.host.compute ==
                      new->count_text.step->plan->defaults.host.compute
                : a->kind == KILN_REFERENCE_NONE && a->has_sum && b->has_sum && a->sum == b->sum);
}

static bool expect_old(const kiln_plan *plan, const kiln_kept_array *kept, kiln_finding *finding,
                       kiln_error *error)
{
    const kiln_array *old = kiln_plan_array(plan, kept->name);
    const bool is_workspace =
        kiln_experiment_has_reference(plan->experiment) && !has_reference(old);
    if (!kept->is_changed && (!finding || finding->array->read_only))
        return true;
    if (!finding)
        return is_workspace ||
               kiln_fail(error, KILN_WRONG,
                         "The old side writes %s, and the new has no such array.", kept->name);
    if (finding->array->type.scalar == kept->scalar)
        return (kept->is_right && have_one_reference(old, finding->array)) ||
               hold_to(kept, finding, error);
    (void)kiln_refuse(error, "%s holds %s in the old side and %s in the new.", kept->name,
                      kiln_type_name(old->type).text, kiln_type_name(finding->array->type).text);
    kiln_error_blame(error, "type", kept->name);
    return false;
}

bool kiln_baseline_expect(const kiln_baseline *baseline, const kiln_plan *plan,
                          kiln_finding *findings, kiln_error *error)
{
    const bool is_old = baseline->role == KILN_BASELINE_OLD;
    bool ok = !is_old || kiln_plans_check_inputs(baseline->maker.plan, plan, error);
    for (size_t i = 0; ok && i < baseline->array_count; i++) {
        const kiln_kept_array *kept = &baseline->arrays[i];
        const kiln_array *array = kiln_plan_array(plan, kept->name);
        kiln_finding *finding = array ? &findings[array - plan->arrays] : NULL;
        ok = is_old ? expect_old(baseline->maker.plan, kept, finding, error)
                    : expect_untuned(kept, finding, error);
    }
    return ok;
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
    kiln_error_set(fault, KILN_WRONG, "%s has %s elements, and the %s output has %s.",
                   finding->array->name, kiln_format_count(count_written(finding)).text,
                   kiln_baseline_word(finding), kiln_format_count(finding->kept->written).text);
    return true;
}

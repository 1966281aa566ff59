#include "run/baseline.h"

#include "base/error.h"
#include "base/host.h"
#include "base/size.h"
#include "run/compare.h"
#include "run/storage.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Counts are in components. */
struct kiln_kept_array {
    const char *name;
    kiln_scalar scalar;
    void *values;
    size_t count;
    size_t room; /* with the slack */
    size_t written;
    double sum;
    double magnitude; /* the sum without signs, which its rounding errors scale with */
    kiln_range range;
};

struct kiln_baseline {
    kiln_pool pool;
    size_t array_count;
    kiln_kept_array arrays[];
};

static const kiln_range *range_of(const kiln_array *array)
{
    return &array->count_text.step->range;
}

static bool lacks_reference(const kiln_array *array)
{
    return !array->read_only && !kiln_array_has_reference(array) && !array->has_expected_sum;
}

/* What a run that never touches the array leaves there, from `first` to the end of the slack. */
static void fill_untouched(const kiln_array *array, size_t first, char *values)
{
    const kiln_contents poison = {KILN_CONTENTS_BYTE, array->type.scalar, .byte = KILN_POISON};
    kiln_contents_fill(array->poisoned ? &poison : &array->before, first,
                       kiln_array_room(array) - first, 0,
                       values + first * kiln_scalar_size(array->type.scalar), NULL);
}

static void take_stock(const kiln_array *array, kiln_kept_array *kept)
{
    const size_t size = kiln_scalar_size(kept->scalar);
    for (size_t i = 0; i < kept->count; i++) {
        char *value = (char *)kept->values + i * size;
        if (kiln_is_unwritten(array, i, value)) {
            memset(value, KILN_POISON, size); /* it may hold the second poison */
            continue;
        }
        double number = 0;
        kiln_scalar_load(kept->scalar, value, 1, &number);
        kept->written++;
        kept->sum += number;
        kept->magnitude += fabs(number);
    }
}

static bool keep(kiln_baseline *baseline, kiln_plan *plan, const kiln_array *array,
                 kiln_error *error)
{
    kiln_kept_array *kept = &baseline->arrays[baseline->array_count++];
    *kept = (kiln_kept_array){
        .name = kiln_pool_string(&baseline->pool, array->name),
        .scalar = array->type.scalar,
        .values =
            kiln_pages_new(kiln_array_room(array) * kiln_scalar_size(array->type.scalar), error),
        .count = kiln_array_components(array),
        .room = kiln_array_room(array),
        .range = *range_of(array),
    };
    if (!kept->values || !kiln_storage_read(plan, array, 0, kept->count, kept->values, error))
        return false;
    fill_untouched(array, kept->count, kept->values);
    take_stock(array, kept);
    return !baseline->pool.exhausted || kiln_fail_memory(error);
}

kiln_baseline *kiln_baseline_new(const kiln_result *result, kiln_error *error)
{
    kiln_plan *plan = kiln_result_plan(result);
    kiln_baseline *baseline =
        calloc(1, sizeof *baseline + plan->array_count * sizeof *baseline->arrays);
    bool ok = baseline || kiln_fail_memory(error);
    /* A sample's reference covers its outputs. Its other arrays are scratch. */
    for (size_t i = 0; ok && !plan->sample && i < plan->array_count; i++)
        ok = !lacks_reference(&plan->arrays[i]) || keep(baseline, plan, &plan->arrays[i], error);
    if (ok)
        return baseline;
    kiln_baseline_free(baseline);
    return NULL;
}

void kiln_baseline_free(kiln_baseline *baseline)
{
    if (!baseline)
        return;
    for (size_t i = 0; i < baseline->array_count; i++)
        kiln_pages_free(baseline->arrays[i].values);
    kiln_pool_clear(&baseline->pool);
    free(baseline);
}

static bool expect_kept(kiln_array *array, const kiln_kept_array *kept, kiln_error *error)
{
    if (!array || !lacks_reference(array) || array->type.scalar != kept->scalar)
        return kiln_refuse(error,
                           "With these settings the array %s is missing or of another type, so it "
                           "cannot be compared with the untuned output.",
                           kept->name);
    kiln_data data = {.values = kept->values, .count = kept->room};
    if (kiln_array_room(array) > kept->room) {
        const size_t size = kiln_scalar_size(kept->scalar);
        void *longer = kiln_pages_new(kiln_array_room(array) * size, error);
        if (!longer)
            return false;
        memcpy(longer, kept->values, kept->room * size);
        fill_untouched(array, kept->room, longer);
        data = (kiln_data){.values = longer, .count = kiln_array_room(array), .pages = longer};
    }
    array->expected = (kiln_contents){KILN_CONTENTS_DATA, kept->scalar, .data = data};
    array->expected_from_kernel = true;
    array->expected_sum = kept->sum;
    array->kept = kept;
    return true;
}

bool kiln_baseline_expect(kiln_plan *plan, kiln_error *error)
{
    const kiln_baseline *baseline = plan->hooks.baseline;
    for (size_t i = 0; baseline && i < baseline->array_count; i++)
        if (!expect_kept(kiln_plan_array(plan, baseline->arrays[i].name), &baseline->arrays[i],
                         error))
            return false;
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

static size_t count_written(const kiln_array *array, const kiln_finding *finding)
{
    return kiln_array_components(array) - finding->tally.unwritten.count;
}

static bool same_share(size_t written, size_t writers, size_t written_before, size_t writers_before)
{
    return written > 0 && written % writers == 0 &&
           kiln_size_times(written / writers, writers_before) == written_before;
}

/* Whether each work-group, or each work-item, wrote as much as in the baseline, while the work was
 * dealt out differently. */
static bool holds_partial_results(const kiln_array *array, size_t written)
{
    const kiln_range *now = range_of(array);
    const kiln_range *before = &array->kept->range;
    const size_t written_before = array->kept->written;
    const bool by_group =
        same_share(written, count_groups(now), written_before, count_groups(before));
    if (written != written_before)
        return by_group ||
               same_share(written, count_items(now), written_before, count_items(before));
    const bool reshaped = memcmp(now->local, before->local, sizeof now->local) != 0;
    return by_group && reshaped && kiln_shape_volume(now->local) > 1 &&
           written == count_groups(now) * array->type.components;
}

static bool is_read_by_a_later_step(const kiln_plan *plan, const kiln_array *array)
{
    for (const kiln_step *step = array->count_text.step + 1; step < plan->steps + plan->step_count;
         step++)
        for (size_t i = 0; i < step->kernel->signature->parameter_count; i++)
            if (step->bindings[i].array == array && step->bindings[i].parameter->read_only)
                return true;
    return false;
}

static bool falls_short(const kiln_array *array, const kiln_finding *finding)
{
    return count_written(array, finding) < array->kept->written;
}

void kiln_baseline_reconcile(kiln_plan *plan, kiln_finding *findings)
{
    for (size_t i = 0; i < plan->array_count; i++) {
        kiln_array *array = &plan->arrays[i];
        kiln_finding *finding = &findings[i];
        if (!array->kept || (finding->tally.mismatches == 0 && !falls_short(array, finding)) ||
            !holds_partial_results(array, count_written(array, finding)))
            continue;
        kiln_contents_clear(&array->expected);
        array->expected_from_kernel = false;
        finding->tally.mismatches = 0;
        if (is_read_by_a_later_step(plan, array)) { /* then that step's output is what counts */
            array->kept = NULL;
            finding->is_output = false;
        }
    }
}

bool kiln_baseline_find_fault(const kiln_plan *plan, const kiln_array *array,
                              const kiln_finding *finding, kiln_error *fault)
{
    const kiln_kept_array *kept = array->kept;
    const double sum = finding->tally.sum;
    if (kept && kiln_array_has_reference(array) && falls_short(array, finding))
        kiln_error_set(fault, KILN_WRONG, "%s has %s elements, and the untuned output has %s.",
                       array->name, kiln_format_count(count_written(array, finding)).text,
                       kiln_format_count(kept->written).text);
    else if (kept && !kiln_array_has_reference(array) &&
             !kiln_sum_matches(plan, array, sum, kept->magnitude))
        kiln_error_set(fault, KILN_WRONG,
                       "The sum of %s is %s, and the untuned output's is %s. Its elements follow "
                       "the work-groups, so only the sum can be compared. If they are not parts "
                       "of a sum, combine them in a second step.",
                       array->name, kiln_format_number(sum).text,
                       kiln_format_number(kept->sum).text);
    else
        return false;
    return true;
}

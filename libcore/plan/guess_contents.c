/* What an array starts with. */
#include "plan/guess.h"

#include "base/size.h"
#include "model/bind.h"
#include "plan/field_guess.h"
#include "plan/image_data.h"
#include "plan/offsets.h"

static bool is_indexed_by_expectation(const kiln_plan *plan, const kiln_array *array)
{
    for (size_t i = 0; i < plan->experiment->setting_count; i++) {
        const kiln_setting *setting = &plan->experiment->settings[i];
        if (setting->key == KILN_KEY_EXPECT && !kiln_contents_sets_count(setting->value) &&
            kiln_formula_reaches(plan->experiment, setting->value, array->name))
            return true;
    }
    return false;
}

static bool step_uses(const kiln_step *step, const kiln_array *array, kiln_use use)
{
    for (size_t i = 0; step && i < step->kernel->parameter_count; i++)
        if (step->bindings[i].array == array &&
            kiln_outline_use(step->outline, step->kernel->summary.name,
                             step->bindings[i].parameter->name) == use)
            return true;
    return false;
}

/* A product that adds to zeros is as right as one that assigns, but a saxpy that assigns is not. */
static void note_if_zeros_hide(kiln_draft *draft, const kiln_array *array)
{
    kiln_plan *plan = draft->plan;
    if (plan->reference && step_uses(&plan->steps[0], array, KILN_USE_WRITE_ONLY))
        kiln_draft_note(
            draft, kiln_pool_print(
                       &plan->pool,
                       "The reference adds to %s and the kernel assigns to it, which is the same "
                       "on zeros. If its old contents matter, give it %s=random.",
                       array->name, array->name));
}

/* The reference shows that the old contents are not to matter, though the kernel may read them. */
static bool is_only_written_by_reference(const kiln_plan *plan, const kiln_array *array)
{
    return array->use != KILN_USE_WRITE_ONLY &&
           (array->is_only_returned ||
            (step_uses(plan->reference, array, KILN_USE_WRITE_ONLY) &&
             !step_uses(plan->reference, array, KILN_USE_READ) && !plan->keeps_old_guesses)) &&
           kiln_nearest_offset(plan, array) == 0 && !kiln_plan_partner(plan, array) &&
           !is_indexed_by_expectation(plan, array);
}

/* Work-groups cannot clear what they share through atomics, so a host does. NULL without atomics.
 */
static const char *start_for_atomics(kiln_plan *plan, const kiln_array *array)
{
    const kiln_scalar scalar = array->type.scalar;
    for (const kiln_step *step = plan->steps; step < plan->steps + plan->step_count; step++) {
        const kiln_habits *habits = &step->habits;
        if (!habits->uses_atomics || !kiln_step_binds(step, array))
            continue;
        if (array->use == KILN_USE_ACCUMULATE || habits->seeks_least == habits->seeks_most ||
            (scalar != KILN_INT && scalar != KILN_UINT))
            return "0";
        return kiln_pool_print(&plan->pool, "%.0f",
                               habits->seeks_least ? kiln_scalar_highest(scalar)
                                                   : kiln_scalar_lowest(scalar));
    }
    return NULL;
}

static bool is_passed_twice(const kiln_step *step, const kiln_array *array)
{
    size_t count = 0;
    for (size_t i = 0; i < step->kernel->parameter_count; i++)
        count += step->bindings[i].array == array;
    return count > 1;
}

/* The reference overrules the source. If it looks at the old contents, they are an input: zeros or
 * poison would let "y = x" pass for "y += x". If an expectation does not, they do not matter. */
static kiln_use intended_use(const kiln_plan *plan, const kiln_array *array)
{
    if (array->use != KILN_USE_ACCUMULATE && kiln_farthest_offset(plan, array) > 0)
        return KILN_USE_READ; /* what lies before the offset is to stay as it is */
    if (is_indexed_by_expectation(plan, array) ||
        (array->use == KILN_USE_ACCUMULATE && step_uses(plan->reference, array, KILN_USE_READ)))
        return KILN_USE_READ;
    const bool replaced = array->use == KILN_USE_READ && !array->read_only &&
                          kiln_plan_setting(plan, KILN_KEY_EXPECT, array->name) &&
                          plan->launches == 1 && plan->step_count == 1 &&
                          !is_passed_twice(plan->steps, array);
    return replaced ? KILN_USE_WRITE_ONLY : array->use;
}

unsigned char kiln_guess_poison(const kiln_plan *plan, const kiln_array *array)
{
    return is_only_written_by_reference(plan, array) ? KILN_LOUD_POISON : KILN_POISON;
}

static const char *guess_input(kiln_draft *draft, const kiln_array *array);

/* The padding is zero. */
static const char *guess_fields(kiln_draft *draft, const kiln_array *whole)
{
    kiln_array *fields = kiln_draft_array_of(draft, whole) + whole->fields_ahead;
    for (size_t i = 0; i < kiln_array_field_count(whole); i++)
        if (!fields[i].value.text)
            fields[i].value.text = guess_input(draft, &fields[i]);
    return "0";
}

static const char *guess_input(kiln_draft *draft, const kiln_array *array)
{
    kiln_plan *plan = draft->plan;
    if (kiln_guesses_fields(plan, array->name, array->type))
        return guess_fields(draft, array);
    const char *value = "0";
    const char *reason = NULL;
    if (array->type.opaque) {
        reason = kiln_reason_for_zeros(array->type);
    } else if (kiln_pixel_is_normalised(array->image.pixel)) {
        value = kiln_guess_levels(&plan->pool, array);
        reason = "any of its levels";
    } else if (kiln_scalar_is_real(array->type.scalar)) {
        value =
            array->kind == KILN_PARAMETER_IMAGE ? "random(0,1,0.0625)" : "random(0.125,4,0.125)";
        reason = "positive, so that roots, logarithms and division are safe";
    } else {
        value = kiln_pool_print(&plan->pool, "random(0,%zu)", kiln_size_min(plan->n, 100) - 1);
        reason = "valid as indices too";
    }
    kiln_draft_guess(draft, KILN_KEY_ARG, array->name, value, reason);
    return value;
}

const char *kiln_guess_contents(kiln_draft *draft, const kiln_array *array)
{
    kiln_plan *plan = draft->plan;
    if (array->is_flag || array->is_reset || (array->watched && array->use != KILN_USE_READ)) {
        kiln_draft_guess(draft, KILN_KEY_ARG, array->name, "0", "as a host would clear it");
        return "0";
    }
    if (kiln_sets_a_field(plan, array->name) && array->use != KILN_USE_ACCUMULATE)
        return guess_input(draft, array);
    if (!array->watched && is_only_written_by_reference(plan, array)) {
        const char *start = start_for_atomics(plan, array);
        if (start)
            kiln_draft_guess(draft, KILN_KEY_ARG, array->name, start,
                             "what the kernel's atomics start from");
        return start;
    }
    const bool swapped = kiln_plan_partner(plan, array) != NULL;
    const kiln_use use = intended_use(plan, array);
    const bool pure_output = use == KILN_USE_WRITE_ONLY;
    if (pure_output && !swapped)
        return NULL;
    if (use == KILN_USE_READ)
        return guess_input(draft, array);
    if (!pure_output)
        note_if_zeros_hide(draft, array);
    kiln_draft_guess(draft, KILN_KEY_ARG, array->name, "0",
                     pure_output ? "the first launch only writes it"
                                 : "the kernel only adds to it");
    return "0";
}

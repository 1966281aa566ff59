#include "base/error.h"
#include "model/value.h"
#include "run/baseline.h"
#include "run/compare.h"
#include "run/verify.h"
#include "run/view.h"

#include <math.h>
#include <string.h>

/* Each of these returns true, with `fault` set, when it finds its kind of fault. */
typedef bool (*fault_finder)(const kiln_plan *plan, const kiln_array *array,
                             const kiln_finding *finding, kiln_error *fault);

static const char *units(const kiln_array *array)
{
    return array->type.components > 1 && !array->type.opaque ? "components" : "elements";
}

static const char *yardstick(const kiln_array *array)
{
    return array->kept ? "the untuned output" : "the reference";
}

static bool find_overrun(const kiln_plan *plan, const kiln_array *array,
                         const kiln_finding *finding, kiln_error *fault)
{
    const kiln_trespass *trespass = &finding->trespass;
    if (array->count_guessed || (!trespass->after && !trespass->before))
        return false;
    kiln_error_set(fault, KILN_OVERRUN,
                   "The kernel wrote outside %s, at index %s%zu; valid indices run from 0 to %zu. "
                   "Check the index before writing, or make the array larger.",
                   array->name, trespass->after ? "" : "-",
                   trespass->after ? trespass->after : trespass->before, array->count - 1);
    if (!array->count_text.text && !kiln_contents_sets_count(array->value.text) &&
        kiln_contents_sets_count(kiln_plan_setting(plan, KILN_KEY_EXPECT, array->name)))
        kiln_error_append(fault, " Its count is the length of the expected values, which must "
                                 "cover the whole array.");
    return true;
}

static bool find_changed_input(const kiln_plan *plan, const kiln_array *array,
                               const kiln_finding *finding, kiln_error *fault)
{
    (void)plan;
    if (!array->read_only || !finding->tally.changed)
        return false;
    kiln_error_set(fault, KILN_WRONG,
                   "%s is a read-only input, yet it changed, first at index %zu. The kernel casts "
                   "“const” away, or writes far outside another array.",
                   array->name, finding->tally.first_changed);
    return true;
}

static void describe_first_mismatch(const kiln_plan *plan, const kiln_array *array, size_t index,
                                    kiln_error *fault)
{
    kiln_element element = {.index = index};
    kiln_view_elements(plan->result, array->name, &element, 1, NULL);
    const kiln_label value = kiln_value_format(element.value);
    const kiln_label expected = kiln_value_format(element.expected);
    if (element.value.kind == KILN_VALUE_NONE)
        kiln_error_append(fault, " element %zu was never written, and should be %s.", index,
                          expected.text);
    else if (kiln_reference_skips(array, index))
        kiln_error_append(fault, " element %zu is %s, and the %s kernel never wrote it.", index,
                          value.text, array->kept ? "untuned" : "reference");
    else if (strcmp(value.text,
                    kiln_value_format(kiln_view_input(plan->result, array->name, index)).text) == 0)
        kiln_error_append(fault,
                          " element %zu still holds its starting value, %s, and should be %s.",
                          index, value.text, expected.text);
    else
        kiln_error_append(fault, " element %zu is %s, and should be %s.", index, value.text,
                          expected.text);
}

static bool find_mismatch(const kiln_plan *plan, const kiln_array *array,
                          const kiln_finding *finding, kiln_error *fault)
{
    const kiln_tally *tally = &finding->tally;
    if (tally->mismatches == 0)
        return false;
    if (!kiln_check_exact(array, tally->mismatch_at[0], fault))
        return true;
    const bool one = tally->mismatches == 1;
    kiln_error_set(fault, KILN_WRONG, "%s of %s %s of %s differ%s from %s%s",
                   kiln_format_count(tally->mismatches).text,
                   kiln_format_count(kiln_array_components(array)).text, units(array), array->name,
                   one ? "s" : "", yardstick(array), one ? ":" : ". The first:");
    describe_first_mismatch(plan, array, tally->mismatch_at[0], fault);
    if (!one && tally->unwritten.count > 0 && !array->expected_from_kernel)
        kiln_error_append(fault, " %s were never written.",
                          kiln_format_count(tally->unwritten.count).text);
    if (!one && tally->largest_error > 0)
        kiln_error_append(fault, " The largest error is %.*g.", tally->largest_error < 100 ? 3 : 7,
                          tally->largest_error);
    if (tally->unwritten.count == 0 && kiln_scalar_is_real(array->type.scalar) &&
        tally->largest_relative_error < 1e-3)
        kiln_error_append(
            fault, " If that is only rounding, a relative tolerance (rtol) of %.0e allows it.",
            2 * tally->largest_relative_error);
    if (array->count_guessed && !array->kept && tally->unwritten.count == tally->mismatches &&
        tally->unwritten.first > 0 && !one)
        kiln_error_append(fault, " The count of %s was a guess: if it holds %zu, set that.",
                          array->name, tally->unwritten.first / array->type.components);
    return true;
}

static bool find_wrong_sum(const kiln_plan *plan, const kiln_array *array,
                           const kiln_finding *finding, kiln_error *fault)
{
    const kiln_tally *tally = &finding->tally;
    if (!array->has_expected_sum)
        return false;
    if (tally->unwritten.count == kiln_array_components(array))
        kiln_error_set(fault, KILN_WRONG, "The kernel never wrote to %s, whose sum should be %s.",
                       array->name, kiln_format_number(array->expected_sum).text);
    else if (!kiln_sum_matches(plan, array, tally->sum, tally->absolute_sum))
        kiln_error_set(
            fault, KILN_WRONG, "The sum of %s is %s, and should be %s. It is off by %.3g.",
            array->name, kiln_format_number(tally->sum).text,
            kiln_format_number(array->expected_sum).text, fabs(tally->sum - array->expected_sum));
    else if (tally->unwritten.count > 0 && !array->count_guessed)
        kiln_error_set(fault, KILN_WRONG,
                       "The sum of %s is right, but element %zu was never written.", array->name,
                       tally->unwritten.first);
    else
        return false;
    return true;
}

static bool find_fault(const kiln_plan *plan, const kiln_finding *findings, fault_finder find,
                       kiln_error *fault)
{
    for (size_t i = 0; i < plan->array_count; i++)
        if (find(plan, &plan->arrays[i], &findings[i], fault))
            return true;
    return false;
}

static void add_notes(kiln_result *result, const kiln_array *array, const kiln_finding *finding)
{
    const kiln_tally *tally = &finding->tally;
    if (array->count_guessed && finding->trespass.after)
        kiln_result_add_note(result,
                             "The kernel wrote past all the slack of %s, whose count was a guess. "
                             "Set its count, or the results cannot be trusted.",
                             array->name);
    else if (finding->guessed_count)
        kiln_result_add_note(
            result,
            "The kernel wrote to %s up to index %zu, past its guessed count of %zu and "
            "into the slack. Set its count to have overruns caught.",
            array->name, array->count - 1, finding->guessed_count);
    if (array->count_guessed && finding->trespass.before)
        kiln_result_add_note(result,
                             "The kernel wrote before the start of %s, at index -%zu. A guessed "
                             "argument may be the cause.",
                             array->name, finding->trespass.before);
    if (tally->changed && tally->unwritten.count > 0 && tally->mismatches == 0)
        kiln_result_add_note(
            result, "%s of %s %s of %s %s never written, starting with element %zu.",
            kiln_format_count(tally->unwritten.count).text,
            kiln_format_count(kiln_array_components(array)).text, units(array), array->name,
            tally->unwritten.count == 1 ? "was" : "were", tally->unwritten.first);
    if (array->poisoned && array->use == KILN_USE_READ && tally->changed && tally->mismatches > 0)
        kiln_result_add_note(result,
                             "%s was taken for a pure output, and started as junk. If the kernel "
                             "reads it, give it contents, such as %s=0.",
                             array->name, array->name);
    if (array->expected_from_kernel && tally->changed && tally->nans > 0 && tally->mismatches == 0)
        kiln_result_add_note(result,
                             "Both kernels give NaN for %s element%s of %s, which proves little. "
                             "Choose inputs that suit them.",
                             kiln_format_count(tally->nans).text, kiln_plural(tally->nans),
                             array->name);
    if (tally->new_non_finite.count > 0)
        kiln_result_add_note(
            result, "%s element%s of %s became NaN or infinite, starting with element %zu.",
            kiln_format_count(tally->new_non_finite.count).text,
            kiln_plural(tally->new_non_finite.count), array->name, tally->new_non_finite.first);
}

/* Looking for the result in the wrong one of two swapped arrays is the usual slip. */
static void note_swap(const kiln_plan *plan, const kiln_finding *findings)
{
    for (size_t i = 0; plan->swap[0] && plan->launches % 2 == 0 && i < 2; i++) {
        const kiln_array *array = plan->swap[i];
        if (findings[array - plan->arrays].tally.mismatches > 0 &&
            array->use == KILN_USE_WRITE_ONLY && !array->expected_from_kernel)
            kiln_result_add_note(plan->result,
                                 "After an even number of launches, the last one's output is in "
                                 "%s, and not in %s.",
                                 plan->swap[1 - i]->name, array->name);
    }
}

static void describe_success(const kiln_plan *plan, const kiln_finding *findings,
                             kiln_error *outcome)
{
    *outcome = (kiln_error){.status = KILN_RAN};
    bool only_nans = false;
    for (size_t i = 0; i < plan->array_count; i++) {
        const kiln_array *array = &plan->arrays[i];
        const size_t count = kiln_array_components(array) - findings[i].tally.unwritten.count;
        const char *gap = outcome->message[0] ? " " : "";
        const bool says_nothing = array->expected_from_kernel && findings[i].tally.nans == count;
        only_nans |= findings[i].is_output && says_nothing;
        if (findings[i].is_output && kiln_array_has_reference(array) && !says_nothing)
            kiln_error_append(outcome, "%s%s %s %s of %s match%s %s.", gap,
                              count == 1 ? "The" : "All", kiln_format_count(count).text,
                              count == 1 ? "element" : units(array), array->name,
                              count == 1 ? "es" : "", yardstick(array));
        else if (array->has_expected_sum || (findings[i].is_output && array->kept && !says_nothing))
            kiln_error_append(outcome, "%sThe sum of %s matches %s.", gap, array->name,
                              yardstick(array));
        else
            continue;
        if (!array->kept)
            outcome->status = KILN_VERIFIED;
    }
    if (!outcome->message[0] && only_nans)
        kiln_error_append(outcome, "The output is all NaN, so there is nothing to compare.");
    else if (!outcome->message[0])
        kiln_error_append(outcome, plan->result->output_count
                                       ? "There is no reference to check the output against."
                                       : "The kernel changed no array.");
    for (size_t i = 0; outcome->status == KILN_VERIFIED && i < plan->array_count; i++) {
        const kiln_array *array = &plan->arrays[i];
        if (findings[i].is_output && !kiln_array_has_reference(array) && !array->has_expected_sum &&
            !array->kept)
            kiln_error_append(outcome, " %s changed too, and has none.", array->name);
    }
}

void kiln_verdict(kiln_plan *plan, const kiln_finding *findings)
{
    bool guess_was_short = false;
    for (size_t i = 0; i < plan->array_count; i++) {
        const kiln_trespass *trespass = &findings[i].trespass;
        guess_was_short |= plan->arrays[i].count_guessed && (trespass->after || trespass->before);
        add_notes(plan->result, &plan->arrays[i], &findings[i]);
    }
    note_swap(plan, findings);
    kiln_error outcome;
    if (!find_fault(plan, findings, find_overrun, &outcome) &&
        (guess_was_short || !find_fault(plan, findings, find_changed_input, &outcome)) &&
        !find_fault(plan, findings, find_mismatch, &outcome) &&
        !find_fault(plan, findings, find_wrong_sum, &outcome) &&
        !find_fault(plan, findings, kiln_baseline_find_fault, &outcome))
        describe_success(plan, findings, &outcome);
    if (outcome.status == KILN_VERIFIED && guess_was_short)
        kiln_error_set(
            &outcome, KILN_RAN,
            "What could be checked matches, but the kernel also wrote outside a guessed array.");
    if (outcome.status == KILN_REFUSED)
        kiln_result_fail(plan->result, &outcome);
    plan->result->status = outcome.status;
    plan->result->message = kiln_pool_string(kiln_result_pool(plan->result), outcome.message);
}

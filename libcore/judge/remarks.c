#include "judge/remarks.h"

#include "judge/allowance.h"
#include "judge/faults.h"

/* Looking for the result in the wrong one of two swapped arrays is the usual slip. */
static void note_swap(const kiln_finding *finding, kiln_result *result)
{
    const kiln_plan *plan = finding->stored->execution->plan;
    const kiln_array *whole = kiln_array_whole(finding->array);
    const kiln_array *partner = kiln_plan_partner(plan, whole);
    if (partner && !plan->until && plan->launches % 2 == 0 && finding->census.mismatches > 0 &&
        finding->array->use == KILN_USE_WRITE_ONLY && !finding->reference.is_recorded)
        kiln_result_add_note(
            result,
            "After an even number of launches, the last one's output is in %s, and not in %s.",
            partner->name, whole->name);
}

void kiln_remarks_add(const kiln_finding *finding, kiln_result *result)
{
    const kiln_array *array = finding->array;
    const kiln_census *census = &finding->census;
    if (array->count_guessed && finding->trespass.after)
        kiln_result_add_note(result,
                             "The kernel wrote past all the slack of %s, whose count was a guess. "
                             "Set its count, or the results cannot be trusted.",
                             array->name);
    else if (finding->count > array->count && !array->whole_behind)
        kiln_result_add_note(
            result,
            "The kernel wrote to %s up to index %zu, past its guessed count of %zu and "
            "into the slack. Set its count to have overruns caught.",
            array->name, finding->count - 1, array->count);
    if (array->count_guessed && finding->trespass.before)
        kiln_result_add_note(result,
                             "The kernel wrote before the start of %s, at index -%zu. A guessed "
                             "argument may be the cause.",
                             array->name, finding->trespass.before);
    if (kiln_array_field_count(array))
        return;
    if (census->changed && census->unwritten.count > 0 && census->mismatches == 0)
        kiln_result_add_note(
            result, "%s of %s %s of %s %s never written, starting with element %zu.",
            kiln_format_count(census->unwritten.count).text,
            kiln_format_count(kiln_finding_components(finding)).text, kiln_units_of(array),
            array->name, census->unwritten.count == 1 ? "was" : "were", census->unwritten.first);
    if (finding->reads_junk)
        kiln_result_add_note(result,
                             "%s was taken for a pure output, and started as junk, but the kernel "
                             "reads it. If it should, give it contents, such as %s=0.",
                             array->name, array->name);
    if (finding->reference.is_recorded && census->changed && census->nans > 0 &&
        census->mismatches == 0)
        kiln_result_add_note(result,
                             "Both kernels give NaN for %s element%s of %s, which proves little. "
                             "Choose inputs that suit them.",
                             kiln_format_count(census->nans).text, kiln_plural(census->nans),
                             array->name);
    if (census->new_non_finite.count > 0)
        kiln_result_add_note(
            result, "%s element%s of %s became NaN or infinite, starting with element %zu.",
            kiln_format_count(census->new_non_finite.count).text,
            kiln_plural(census->new_non_finite.count), array->name, census->new_non_finite.first);
    note_swap(finding, result);
    kiln_ruling_remark(finding, result);
}

#include "judge/conclusion.h"

#include "base/error.h"
#include "judge/allowance.h"
#include "judge/baseline.h"
#include "judge/faults.h"
#include "judge/match.h"
#include "judge/remarks.h"
#include "judge/stopping.h"
#include "judge/structs.h"

#include <math.h>
#include <string.h>

static bool find_fault(kiln_judge *judge, kiln_fault_finder *find, kiln_error *fault)
{
    for (size_t i = 0; i < kiln_plan_all_arrays(judge->execution->plan); i++)
        if (find(&judge->findings[i], fault))
            return true;
    return false;
}

static void describe_success(const kiln_judge *judge, const kiln_result *result,
                             kiln_error *outcome)
{
    const kiln_plan *plan = judge->execution->plan;
    *outcome = (kiln_error){.status = KILN_RAN};
    bool only_nans = false;
    for (size_t i = 0; i < kiln_plan_all_arrays(plan); i++) {
        const kiln_finding *finding = &judge->findings[i];
        const kiln_array *array = finding->array;
        const size_t count = kiln_finding_components(finding) - finding->census.unwritten.count;
        const char *gap = outcome->message[0] ? " " : "";
        const bool says_nothing = finding->reference.is_recorded && finding->census.nans == count;
        only_nans |= finding->is_output && says_nothing;
        if (kiln_struct_is_checked(kiln_finding_whole(finding))) {
            if (!array->whole_behind)
                kiln_struct_describe_match(finding, kiln_yardstick_of(kiln_finding_fields(finding)),
                                           result, outcome);
            continue;
        }
        if (finding->is_output && kiln_finding_has_reference(finding) && !says_nothing)
            kiln_error_append(outcome, "%s%s %s %s of %s match%s %s.", gap,
                              count == 1 ? "The" : "All", kiln_format_count(count).text,
                              count == 1 ? "element" : kiln_units_of(array), array->name,
                              count == 1 ? "es" : "", kiln_yardstick_of(finding));
        else if (array->expected.has_sum || (finding->is_output && finding->kept && !says_nothing))
            kiln_error_append(outcome, "%sThe sum of %s matches %s.", gap, array->name,
                              kiln_yardstick_of(finding));
        else
            continue;
        const char *reason = kiln_result_output(result, array->name)->tolerance.reason;
        if (!strstr(outcome->message, reason))
            kiln_error_append(outcome, " %s", reason);
        if (!finding->kept)
            outcome->status = KILN_VERIFIED;
    }
    if (!outcome->message[0] && only_nans)
        kiln_error_append(outcome, "The output is all NaN, so there is nothing to compare.");
    else if (!outcome->message[0])
        kiln_error_append(outcome, result->output_count
                                       ? "There is no reference to check the output against."
                                       : "The kernel changed no array.");
    for (size_t i = 0; outcome->status == KILN_VERIFIED && i < kiln_plan_all_arrays(plan); i++) {
        const kiln_finding *finding = &judge->findings[i];
        const kiln_array *array = finding->array;
        if (finding->is_output && !kiln_finding_has_reference(finding) &&
            !array->expected.has_sum && !finding->kept)
            kiln_error_append(outcome, " %s changed too, and has no reference.", array->name);
    }
}

static void publish_speeds(const kiln_judge *judge, kiln_result *result)
{
    const kiln_plan *plan = judge->execution->plan;
    const double kernel_ns = result->time_ns.kernel;
    if (!kiln_status_is_success(result->status) || !(kernel_ns > 0))
        return;
    const bool surveyed =
        judge->host.survey.flops > 0 && !kiln_plan_setting(plan, KILN_KEY_FLOPS, NULL);
    const double flops = surveyed ? judge->host.survey.flops : plan->flops;
    result->gb_per_s = plan->bytes > 0 ? plan->bytes / kernel_ns : NAN;
    result->gflop_per_s = flops > 0 ? flops / kernel_ns : NAN;
    result->speedup = result->time_ns.host / kernel_ns;
}

/* The setting that decides, where every difference might be innocent; else NULL. */
static const char *open_question(const kiln_finding *finding)
{
    const kiln_census *census = &finding->census;
    if (finding->is_shuffled)
        return "unordered";
    const bool is_undecided = census->mismatches > 0
                                  ? finding->ruling.worst == KILN_DIFFERENCE_UNDECIDED &&
                                        !census->missing && !census->surplus
                                  : finding->sum.ruling.worst == KILN_DIFFERENCE_UNDECIDED;
    return is_undecided ? "rtol" : NULL;
}

static void allow_for_doubt(kiln_judge *judge, kiln_error *outcome)
{
    const char *setting = NULL;
    for (size_t i = kiln_plan_all_arrays(judge->execution->plan); i-- > 0;) {
        kiln_finding *finding = &judge->findings[i];
        if (finding->census.mismatches == 0 && !kiln_find_wrong_sum(finding, NULL))
            continue;
        if (!(setting = open_question(finding)))
            return;
    }
    outcome->status = KILN_INCONCLUSIVE;
    kiln_error_blame(outcome, setting, NULL);
}

static kiln_cause cause_of(const kiln_judge *judge)
{
    if (judge->execution->is_capped)
        return KILN_CAUSE_CAP;
    size_t mismatches = 0, missing = 0, surplus = 0;
    for (size_t i = 0; i < kiln_plan_all_arrays(judge->execution->plan); i++) {
        const kiln_finding *finding = &judge->findings[i];
        if (finding->census.expects_non_finite)
            return KILN_CAUSE_REFERENCE;
        if (finding->kept && finding->sum.is_expected && !kiln_sum_matches(finding))
            return KILN_CAUSE_PARTIAL_RESULTS;
        mismatches += finding->census.mismatches;
        missing += finding->census.missing;
        surplus += finding->census.surplus;
    }
    return mismatches == 0         ? KILN_CAUSE_UNSTATED
           : missing == mismatches ? KILN_CAUSE_MISSING
           : surplus == mismatches ? KILN_CAUSE_SURPLUS
                                   : KILN_CAUSE_UNSTATED;
}

void kiln_conclude(kiln_judge *judge, kiln_result *result)
{
    bool guess_was_short = false;
    for (size_t i = 0; i < kiln_plan_all_arrays(judge->execution->plan); i++) {
        const kiln_finding *finding = &judge->findings[i];
        guess_was_short |=
            finding->array->count_guessed && (finding->trespass.after || finding->trespass.before);
        kiln_remarks_add(finding, result);
    }
    kiln_error outcome;
    const bool has_strayed =
        find_fault(judge, kiln_find_overrun, &outcome) ||
        (!guess_was_short && find_fault(judge, kiln_find_changed_input, &outcome)) ||
        find_fault(judge, kiln_baseline_find_fault, &outcome);
    const bool is_difference = !has_strayed && (find_fault(judge, kiln_find_mismatch, &outcome) ||
                                                find_fault(judge, kiln_find_wrong_sum, &outcome));
    if (!has_strayed && judge->execution->is_capped)
        kiln_stopping_describe_cap(judge->execution, judge->reference_launches, &outcome);
    else if (!has_strayed && !is_difference)
        describe_success(judge, result, &outcome);
    if (outcome.status == KILN_VERIFIED && guess_was_short)
        kiln_error_set(
            &outcome, KILN_RAN,
            "What could be checked matches, but the kernel also wrote outside a guessed array.");
    if (outcome.status == KILN_WRONG && is_difference) {
        kiln_allowance_suggest(judge, &outcome);
        allow_for_doubt(judge, &outcome);
    }
    if (judge->execution->plan->until && !judge->execution->is_capped)
        kiln_stopping_describe(judge->execution, judge->reference_launches, &outcome);
    kiln_result_edit_extras(result)->cause = cause_of(judge);
    if (outcome.setting[0])
        kiln_result_fail(result, &outcome);
    result->status = outcome.status;
    result->message = kiln_pool_string(kiln_result_pool(result), outcome.message);
    publish_speeds(judge, result);
}

#include "judge/judge.h"

#include "base/bounds.h"
#include "base/error.h"
#include "base/host.h"
#include "execute/fill.h"
#include "execute/measure.h"
#include "execute/storage.h"
#include "judge/baseline.h"
#include "judge/census.h"
#include "judge/inquiry.h"
#include "judge/junk.h"
#include "judge/reach.h"
#include "judge/stopping.h"
#include "judge/structs.h"
#include "judge/unordered.h"

#include <stdlib.h>

kiln_judge *kiln_judge_new(kiln_execution *execution, kiln_error *error)
{
    const kiln_plan *plan = execution->plan;
    kiln_judge *judge =
        malloc(sizeof *judge + kiln_plan_all_arrays(plan) * sizeof *judge->findings);
    if (!judge) {
        (void)kiln_fail_memory(error);
        return NULL;
    }
    *judge = (kiln_judge){execution, kiln_host_run_make(execution),
                          .recorder = {execution->reference_program, plan, true}};
    for (size_t i = 0; i < kiln_plan_all_arrays(plan); i++) {
        const kiln_array *array = &plan->arrays[i];
        const bool rounds_in_halves =
            array->type.scalar == KILN_HALF &&
            kiln_habits_of(execution->program->outline, NULL).enables_halves;
        kiln_finding *finding = &judge->findings[i];
        *finding =
            (kiln_finding){array,
                           &execution->arrays[i],
                           array->count,
                           .tolerance = kiln_tolerance_for(plan, array, rounds_in_halves),
                           .rounds_in_halves = rounds_in_halves,
                           .sum = {array->expected.has_sum, .expected = array->expected.sum}};
        if (array->expected.kind == KILN_REFERENCE_STATED)
            finding->reference = kiln_reference_stated(array);
        else if (array->expected.kind == KILN_REFERENCE_HOST)
            finding->reference = kiln_reference_host(array, &judge->host);
    }
    return judge;
}

void kiln_judge_free(kiln_judge *judge)
{
    if (!judge)
        return;
    for (size_t i = 0; i < kiln_plan_all_arrays(judge->execution->plan); i++) {
        kiln_pages_free(judge->findings[i].recording.values);
        kiln_pages_free(judge->findings[i].suspects);
        kiln_pages_free(judge->findings[i].differences);
    }
    kiln_host_run_clear(&judge->host);
    free(judge);
}

/* What the reference spoils would otherwise be laid at the door of the kernel under test. */
static bool check_unharmed(kiln_finding *finding, const char *kernel, kiln_error *error)
{
    const kiln_array *array = finding->array;
    if ((!array->count_guessed &&
         !kiln_guards_inspect(finding->stored, &finding->trespass, error)) ||
        (array->read_only && !kiln_census_take(finding, error)))
        return false;
    if (!finding->trespass.before && !finding->trespass.after && !finding->census.changed)
        return true;
    (void)kiln_refuse(error, "The reference kernel %s %s %s. Run it alone to see where.", kernel,
                      finding->census.changed ? "changed the read-only input" : "wrote outside",
                      array->name);
    kiln_blame(error, KILN_KEY_AGAINST, NULL);
    return false;
}

static bool record(kiln_finding *finding, kiln_error *error)
{
    const kiln_type type = finding->array->type;
    const size_t count = kiln_stored_whole(finding->stored)->filled * type.components;
    finding->recording =
        (kiln_kept_output){kiln_pages_new(count * kiln_scalar_size(type.scalar), error), count};
    finding->reference = kiln_reference_recorded(finding->array, &finding->recording);
    return finding->recording.values &&
           kiln_storage_read(finding->stored, 0, count, finding->recording.values, error);
}

bool kiln_judge_run_reference(kiln_judge *judge, kiln_result *result, kiln_error *error)
{
    const kiln_plan *plan = judge->execution->plan;
    const char *kernel = plan->reference->kernel->summary.name;
    if (!kiln_execute_reference(judge->execution, error) ||
        !kiln_stopping_check_reference(judge->execution, &judge->reference_launches, result, error))
        return false;
    for (size_t i = 0; i < kiln_plan_all_arrays(plan); i++) {
        const kiln_array *array = &plan->arrays[i];
        if (!check_unharmed(&judge->findings[i], kernel, error) ||
            (array->expected.kind == KILN_REFERENCE_KERNEL && !record(&judge->findings[i], error)))
            return false;
        if (array->expected.kind == KILN_REFERENCE_STATED && !array->read_only &&
            kiln_step_binds(plan->reference, array))
            kiln_result_add_note(result, "%s has an expectation, so %s is not its reference.",
                                 array->name, kernel);
    }
    return kiln_fill_again(judge->execution, error);
}

static bool examine_array(kiln_finding *finding, kiln_error *error)
{
    if (!kiln_guards_inspect(finding->stored, &finding->trespass, error))
        return false;
    if (kiln_array_is_scratch(finding->array))
        return true;
    const bool has_fields = kiln_array_field_count(finding->array) > 0;
    if ((!finding->array->whole_behind &&
         !(has_fields ? kiln_struct_follow_reach : kiln_reach_follow)(finding, error)) ||
        !kiln_census_take(finding, error))
        return false;
    const bool expected = finding->reference.is_recorded ? finding->census.mismatches > 0
                                                         : kiln_finding_has_reference(finding);
    finding->is_output =
        (finding->census.changed && !has_fields) || expected || finding->array->expected.has_sum;
    return true;
}

static bool examine_arrays(kiln_judge *judge, kiln_error *error)
{
    bool ok = kiln_progress_enter(judge->execution->progress, KILN_PHASE_VERIFY, 1, error);
    for (size_t i = 0; ok && i < kiln_plan_all_arrays(judge->execution->plan); i++)
        ok = examine_array(&judge->findings[i], error);
    return ok;
}

static bool has_suspects(const kiln_finding *finding)
{
    const kiln_scalar scalar = finding->array->type.scalar;
    return finding->suspects && finding->census.unwritten.count > 0 && scalar != KILN_FLOAT &&
           scalar != KILN_DOUBLE && !kiln_array_field_count(finding->array);
}

static void change_poison(kiln_stored_array *whole)
{
    whole->before.byte = (unsigned char)~KILN_POISON;
    for (size_t i = 0; i < kiln_array_field_count(whole->array); i++)
        whole[whole->array->fields_ahead + i].before.byte = whole->before.byte;
}

/* See kiln_finding.suspects. */
static bool confirm_suspects(kiln_judge *judge, kiln_error *error)
{
    kiln_execution *execution = judge->execution;
    bool any = false;
    for (size_t i = 0; i < kiln_plan_all_arrays(execution->plan); i++) {
        if (has_suspects(&judge->findings[i])) {
            change_poison(kiln_stored_whole(&execution->arrays[i]));
            any = true;
        }
    }
    return !any || (kiln_progress_enter(execution->progress, KILN_PHASE_MEASURE, 1, error) &&
                    kiln_fill_again(execution, error) && kiln_execute_once(execution, error) &&
                    examine_arrays(judge, error));
}

/* With atomics the order is often nobody's to choose, so it is looked at even unasked. */
static bool consider_order(kiln_finding *finding, kiln_error *error)
{
    static const size_t most_sorted_unasked = 4 * KILN_MIB;
    const kiln_execution *execution = finding->stored->execution;
    const size_t fields = kiln_array_field_count(finding->array);
    kiln_finding *parts = fields ? kiln_finding_fields(finding) : finding;
    const size_t count = fields ? fields : !finding->array->whole_behind;
    size_t mismatches = 0;
    for (size_t i = 0; i < count; i++)
        mismatches += parts[i].census.mismatches;
    const bool is_asked = finding->array->expected.is_unordered;
    if (mismatches == 0 || (!is_asked && (finding->count > most_sorted_unasked ||
                                          !execution->plan->main->habits.takes_tickets)))
        return true;
    bool is_whole = false;
    bool ok = kiln_unordered_align(parts, count, is_asked, &is_whole, error);
    for (size_t i = 0; ok && i < count; i++) {
        parts[i].is_shuffled = !is_asked && is_whole && parts[i].census.mismatches > 0;
        ok = !is_asked || kiln_census_take(&parts[i], error);
    }
    return ok;
}

/* Nothing says what unfinished work should look like. */
static void drop_references(kiln_judge *judge)
{
    for (size_t i = 0; i < kiln_plan_all_arrays(judge->execution->plan); i++) {
        judge->findings[i].reference = (kiln_reference){0};
        judge->findings[i].kept = NULL;
        judge->findings[i].sum.is_expected = false;
    }
}

bool kiln_judge_examine(kiln_judge *judge, kiln_error *error)
{
    if (judge->execution->is_capped) {
        drop_references(judge);
        return examine_arrays(judge, error);
    }
    if (!examine_arrays(judge, error))
        return false;
    judge->host.is_timed = false;
    if (!confirm_suspects(judge, error))
        return false;
    bool has_overrun = false;
    for (size_t i = 0; i < kiln_plan_all_arrays(judge->execution->plan); i++) {
        kiln_finding *finding = &judge->findings[i];
        if (!consider_order(finding, error))
            return false;
        kiln_baseline_reconcile(finding);
        has_overrun |= finding->trespass.before || finding->trespass.after;
    }
    if (has_overrun)
        return true;
    bool ok = kiln_inquire(judge->execution, judge->findings, judge->recorder, error);
    for (size_t i = 0; ok && i < kiln_plan_all_arrays(judge->execution->plan); i++)
        ok = kiln_junk_trace(&judge->findings[i], error);
    return ok;
}

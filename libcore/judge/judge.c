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
#include "judge/unordered.h"
#include "model/habits.h"

#include <stdlib.h>

kiln_judge *kiln_judge_new(kiln_execution *execution, kiln_error *error)
{
    const kiln_plan *plan = execution->plan;
    kiln_judge *judge = malloc(sizeof *judge + plan->array_count * sizeof *judge->findings);
    if (!judge) {
        (void)kiln_fail_memory(error);
        return NULL;
    }
    *judge = (kiln_judge){execution, kiln_host_run_make(execution),
                          .recorder = {execution->reference_program, plan, true}};
    for (size_t i = 0; i < plan->array_count; i++) {
        const kiln_array *array = &plan->arrays[i];
        kiln_finding *finding = &judge->findings[i];
        *finding =
            (kiln_finding){array, &execution->arrays[i], array->count,
                           .tolerance = kiln_tolerance_for(plan, array),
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
    for (size_t i = 0; i < judge->execution->plan->array_count; i++) {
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
    const size_t count = finding->stored->filled * type.components;
    finding->recording =
        (kiln_recording){kiln_pages_new(count * kiln_scalar_size(type.scalar), error), count};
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
    for (size_t i = 0; i < plan->array_count; i++) {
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
    if (!kiln_reach_follow(finding, error) || !kiln_census_take(finding, error))
        return false;
    const bool expected = finding->reference.is_recorded ? finding->census.mismatches > 0
                                                         : kiln_finding_has_reference(finding);
    finding->is_output = finding->census.changed || expected || finding->array->expected.has_sum;
    return true;
}

static bool examine_arrays(kiln_judge *judge, kiln_error *error)
{
    bool ok = kiln_progress_enter(judge->execution->progress, KILN_PHASE_VERIFY, 1, error);
    for (size_t i = 0; ok && i < judge->execution->plan->array_count; i++)
        ok = examine_array(&judge->findings[i], error);
    return ok;
}

/* See kiln_finding.suspects. */
static bool confirm_suspects(kiln_judge *judge, kiln_error *error)
{
    kiln_execution *execution = judge->execution;
    bool any = false;
    for (size_t i = 0; i < execution->plan->array_count; i++) {
        if (judge->findings[i].suspects && judge->findings[i].census.unwritten.count > 0) {
            execution->arrays[i].before.byte = (unsigned char)~KILN_POISON;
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
    if (finding->census.mismatches == 0)
        return true;
    if (finding->array->expected.is_unordered)
        return kiln_unordered_align(finding, true, &(bool){false}, error) &&
               kiln_census_take(finding, error);
    return finding->count > most_sorted_unasked ||
           !kiln_habits_of(execution->program->outline, execution->plan->main->kernel->summary.name)
                .takes_tickets ||
           kiln_unordered_align(finding, false, &finding->is_shuffled, error);
}

/* Nothing says what unfinished work should look like. */
static void drop_references(kiln_judge *judge)
{
    for (size_t i = 0; i < judge->execution->plan->array_count; i++) {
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
    for (size_t i = 0; i < judge->execution->plan->array_count; i++) {
        kiln_finding *finding = &judge->findings[i];
        if (!consider_order(finding, error))
            return false;
        kiln_baseline_reconcile(finding);
        has_overrun |= finding->trespass.before || finding->trespass.after;
    }
    if (has_overrun)
        return true;
    bool ok = kiln_inquire(judge->execution, judge->findings, judge->recorder, error);
    for (size_t i = 0; ok && i < judge->execution->plan->array_count; i++)
        ok = kiln_junk_trace(&judge->findings[i], error);
    return ok;
}

/* Whether an answer is right: in the assignment's own case, and in the same with fresh inputs. */
#include "workbench/mark/hearing.h"

#include "workbench/check/looking.h"
#include "workbench/experiment/file.h"
#include "workbench/mark/fresh.h"
#include "workbench/policy/guesses.h"
#include "workbench/stress/trial.h"

#define IN_OWN_CASE "It fails in the assignment's own case."
#define IN_SMALLER_CASE "It fails in the assignment's own case, made smaller for the simulator."
#define ON_FRESH_INPUTS "It fails on fresh inputs, though not on the assignment's own."

static kiln_result *run(kiln_answer_hearing *self, const kiln_experiment *experiment)
{
    return kiln_gate_run(&self->gate, KILN_JOB_RUN, kiln_must(kiln_experiment_copy(experiment)));
}

/* What has a fault is judged by its output in the simulator, where a race always ends alike. */
static bool has_matched(const kiln_result *result)
{
    return result->status == KILN_VERIFIED || kiln_result_extras(result)->has_matched;
}

static void fail(const kiln_answer_hearing *self, const char *lead, const kiln_result *result)
{
    if (result->status == KILN_UNSAFE)
        kiln_mark_fail(self->mark, KILN_CRITERION_RIGHT, KILN_WRONG,
                       "Its output is wrong in the simulator, perhaps through its fault.");
    else
        kiln_hearing_blame(self, KILN_CRITERION_RIGHT, lead, result);
}

/* The case as the checker scaled it down, which took its reference away. */
static kiln_experiment *make_stand_in(const kiln_answer_hearing *self, const kiln_result *check)
{
    const char *text = kiln_result_extras(check)->checked;
    kiln_experiment *small =
        kiln_must(kiln_experiment_from_text(text, strlen(text), "The check", NULL));
    const kiln_experiment *whole = self->experiment;
    kiln_experiment_set_folder(small, whole->folder);
    kiln_experiment_drop(small, KILN_KEY_DEVICE);
    for (const kiln_setting *each = whole->settings; each < whole->settings + whole->setting_count;
         each++)
        if (kiln_key_describe(each->key)->topic &
            (KILN_TOPIC_EXPECTED | KILN_TOPIC_AGAINST | KILN_TOPIC_DEVICE))
            kiln_experiment_put(small, each->key, each->name, each->value, NULL);
    return small;
}

/* Whole numbers that were halved may be no valid input, as when they were a permutation. Only the
 * simulator can show that, by a fault. */
static bool counts(const kiln_answer_hearing *self, const kiln_result *result,
                   kiln_freshness freshness)
{
    const kiln_extras *extras = kiln_result_extras(result);
    return (has_matched(result) || kiln_result_blames_kernel(result)) &&
           !extras->breaks_assumption &&
           (freshness != KILN_FRESH_WHOLE || has_matched(result) ||
            (result->status == KILN_WRONG && self->gate.has_checked));
}

/* A costly case was just simulated, and other values need not be unless the simulator decides. */
static kiln_result *run_afresh(kiln_answer_hearing *self, const kiln_experiment *fresh,
                               const kiln_result *ran, kiln_freshness freshness)
{
    const bool needs_simulator = self->gate.is_shut || freshness == KILN_FRESH_WHOLE;
    return kiln_gate_run(&self->gate, needs_simulator ? KILN_JOB_RUN : KILN_JOB_TRY,
                         kiln_experiment_as_run(fresh, ran));
}

static bool holds_afresh(kiln_answer_hearing *self, const kiln_experiment *own,
                         const kiln_result *ran)
{
    for (kiln_freshness freshness = KILN_FRESH_WHOLE + 1; freshness-- > 0;) {
        g_autoptr(kiln_experiment) fresh = kiln_fresh_experiment(own, ran, freshness);
        g_autoptr(kiln_result) result = fresh ? run_afresh(self, fresh, ran, freshness) : NULL;
        if (!result || !counts(self, result, freshness))
            continue;
        if (has_matched(result))
            return true;
        fail(self, ON_FRESH_INPUTS, result);
        self->gate.is_shut |= kiln_gate_bars(result);
        kiln_hearing_keep(self, fresh, g_steal_pointer(&result), ON_FRESH_INPUTS);
        return false;
    }
    return true;
}

static void try_case(kiln_answer_hearing *self, const kiln_experiment *own, kiln_result *ran)
{
    self->gate.is_shut |= kiln_gate_bars(ran);
    if (!has_matched(ran))
        fail(self, "", ran);
    else if (holds_afresh(self, own, ran))
        kiln_mark_grade(self->mark, KILN_CRITERION_RIGHT, KILN_GRADE_EARNED,
                        self->gate.is_shut ? "Its output matches in the simulator."
                                           : "Its output matches the reference.");
    kiln_hearing_keep(self, own, ran, ran->status == KILN_VERIFIED ? NULL : IN_OWN_CASE);
}

void kiln_hearing_try_own_case(kiln_answer_hearing *self, kiln_result *check)
{
    g_autoptr(kiln_result) owned = check;
    const char *where = check->n < kiln_experiment_size(self->experiment, KILN_KEY_SIZE, 0)
                            ? IN_SMALLER_CASE
                            : IN_OWN_CASE;
    if (check->status == KILN_TIMED_OUT ||
        (self->gate.is_shut && kiln_result_extras(check)->is_unfinished)) {
        fail(self, "", check);
        kiln_hearing_keep(self, self->experiment, g_steal_pointer(&owned), where);
        return;
    }
    g_autoptr(kiln_result) ran = run(self, self->experiment);
    g_autoptr(kiln_experiment) small =
        self->gate.is_shut && ran->status == KILN_UNSUPPORTED && kiln_result_extras(check)->checked
            ? make_stand_in(self, check)
            : NULL;
    try_case(self, small ? small : self->experiment,
             small ? run(self, small) : g_steal_pointer(&ran));
    if (check->status == KILN_UNSAFE)
        kiln_hearing_keep(self, self->experiment, g_steal_pointer(&owned), where);
}

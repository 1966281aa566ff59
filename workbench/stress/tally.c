#include "workbench/stress/tally.h"

#include "workbench/experiment/file.h"
#include "workbench/job/map.h"
#include "workbench/stress/allowed.h"

#include <math.h>

typedef struct {
    kiln_stress_tally *tally;
    kiln_subject *subject;
    kiln_cases list;
    size_t given;
    kiln_trial *failure;
    double seconds;
} counting;

typedef struct {
    kiln_stress_tally *tally;
    kiln_subject subject;   /* a shallow copy, for what the case changes in it */
    double checker_seconds; /* before the case */
    kiln_case wanted;
    char *text; /* NULL when no such case is allowed */
    kiln_trial trial;
} attempt;

void kiln_tally_note(const kiln_stress_tally *tally, char *note)
{
    if (g_ptr_array_find_with_equal_func(tally->notes, note, g_str_equal, NULL))
        g_free(note);
    else
        g_ptr_array_add(tally->notes, note);
}

static bool next_case(void *state, void *unit)
{
    counting *self = state;
    kiln_stress_tally *tally = self->tally;
    const kiln_cases *list = &self->list;
    if (self->given == list->count || kiln_job_is_stopped(tally->job))
        return false;
    const double done =
        list->from + (list->to - list->from) * (double)self->given / (double)list->count;
    kiln_job_announce(tally->job, tally->outcome, tally->fraction + tally->share * done,
                      "Trying case %zu", tally->outcome->cases + tally->outcome->skipped + 1);
    *(attempt *)unit = (attempt){tally, *self->subject, self->subject->checker_seconds,
                                 .wanted = list->cases[self->given++]};
    return true;
}

static char *text_of(const kiln_subject *subject, const kiln_case *wanted)
{
    g_autoptr(kiln_experiment) experiment = kiln_case_experiment(subject, wanted);
    g_autofree char *text = kiln_experiment_to_text(experiment);
    return g_strconcat(wanted->other ? "compared" : "", text, NULL);
}

static bool was_seen(kiln_stress_tally *tally, const char *text)
{
    KILN_HOLD(&tally->seen_lock);
    return g_hash_table_contains(tally->seen, text);
}

static bool is_first_sight(kiln_stress_tally *tally, const char *text)
{
    KILN_HOLD(&tally->seen_lock);
    return g_hash_table_add(tally->seen, g_strdup(text));
}

static void try_case(kiln_job *job, void *unit)
{
    attempt *self = unit;
    self->subject.job = job;
    g_autoptr(kiln_result) plan = kiln_case_allow(&self->subject, &self->wanted);
    self->text = plan ? text_of(&self->subject, &self->wanted) : NULL;
    if (!plan || !was_seen(self->tally, self->text))
        self->trial = kiln_trial_run_allowed(&self->subject, self->wanted, plan);
}

/* A larger case may need more launches, so it is no failure. But the kernel may never stop. */
static void note_cap(const kiln_stress_tally *tally, const kiln_result *result)
{
    if (result && kiln_result_extras(result)->cause == KILN_CAUSE_CAP &&
        tally->outcome->capped++ == 0)
        kiln_tally_note(tally,
                        g_strdup_printf("Cases that reached the cap on launches were skipped. The "
                                        "first had n = %s: %s",
                                        kiln_format_count(result->n).text, result->message));
}

static void count_checking(kiln_subject *subject, const attempt *done)
{
    subject->has_been_checked |= done->subject.has_been_checked;
    if (!isinf(done->checker_seconds))
        subject->checker_seconds += done->subject.checker_seconds - done->checker_seconds;
}

static bool count_case(void *state, void *unit)
{
    counting *self = state;
    attempt *done = unit;
    kiln_stress *outcome = self->tally->outcome;
    const kiln_trial_outcome verdict = done->trial.outcome;
    self->seconds = 0;
    if (done->text && !is_first_sight(self->tally, done->text))
        return true;
    count_checking(self->subject, done);
    ++*(verdict == KILN_TRIAL_SKIPPED ? &outcome->skipped : &outcome->cases);
    self->seconds = verdict == KILN_TRIAL_HELD ? done->trial.seconds : INFINITY;
    if (verdict != KILN_TRIAL_FAILED) {
        note_cap(self->tally, done->trial.result);
        return !kiln_job_is_stopped(self->tally->job);
    }
    *self->failure = done->trial;
    done->trial = (kiln_trial){0};
    return false;
}

static void clear_attempt(void *unit)
{
    attempt *self = unit;
    kiln_trial_clear(&self->trial);
    g_free(self->text);
}

double kiln_tally_cases(kiln_stress_tally *tally, kiln_subject *subject, kiln_cases list,
                        kiln_trial *failure)
{
    static const kiln_work work = {sizeof(attempt), next_case, try_case, count_case,
                                   .clear = clear_attempt};
    counting self = {tally, subject, list, .failure = failure};
    kiln_job_map(tally->job, &work, &self);
    return self.seconds;
}

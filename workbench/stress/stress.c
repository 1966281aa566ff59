#include "workbench/stress/stress.h"

#include "base/error.h"
#include "model/value.h"
#include "workbench/check/check.h"
#include "workbench/result/format.h"
#include "workbench/stress/learn.h"
#include "workbench/stress/schedule.h"
#include "workbench/stress/shrink.h"
#include "workbench/stress/tally.h"

#include <math.h>

kiln_client *kiln_stress_client_new(kiln_machine *machine)
{
    /* PoCL would compile each kernel again for each work-group. */
    return kiln_client_new_with(machine,
                                (const char *const[]){"POCL_WORK_GROUP_SPECIALIZATION?0", NULL});
}

static bool has_checker(const kiln_stress_tally *self)
{
    return kiln_simulator_is_available(kiln_job_machine(self->job), false);
}

void kiln_stress_free(kiln_stress *stress)
{
    if (!stress)
        return;
    kiln_experiment_free(stress->experiment);
    kiln_result_free(stress->result);
    g_free(stress->summary);
    g_free(stress);
}

static void explain_difference(kiln_result *result, const char *advice)
{
    for (const kiln_output *output = result->outputs;
         output < result->outputs + result->output_count; output++) {
        for (const kiln_element *sample = output->samples;
             sample < output->samples + output->sample_count; sample++) {
            if (!sample->mismatch)
                continue;
            result->message =
                kiln_pool_print(kiln_result_pool(result), "%s[%zu] is %s, and was %s before.%s",
                                output->name, sample->index, kiln_value_format(sample->value).text,
                                kiln_value_format(sample->expected).text, advice);
            return;
        }
    }
}

static void report(const kiln_stress_tally *self, kiln_subject *subject, kiln_trial *failure)
{
    kiln_stress *outcome = self->outcome;
    kiln_job_announce(self->job, outcome, self->fraction + self->share,
                      "Looking for the smallest case");
    kiln_trial_shrink(subject, failure);
    outcome->summary = kiln_trial_describe(subject, failure);
    outcome->needs_checker = failure->result->status == KILN_UNSAFE;
    kiln_experiment_free(outcome->experiment);
    kiln_result_free(outcome->result);
    outcome->experiment = g_steal_pointer(&failure->experiment);
    outcome->result = g_steal_pointer(&failure->result);
    if (subject->has_reference || outcome->result->status != KILN_WRONG)
        return;
    /* No one run shows that two differ, and setting the case's work-group would end the search. */
    kiln_experiment_free(outcome->experiment);
    outcome->experiment = kiln_must(kiln_experiment_copy(kiln_job_experiment(self->job)));
    explain_difference(
        outcome->result,
        failure->tried.group ? " If it is meant to follow the work-group, set --local." : "");
}

/* As kiln_tally_cases(). Once a case has failed, no more are tried. */
static double try_list(kiln_stress_tally *self, kiln_subject *subject, kiln_cases list)
{
    if (self->outcome->summary)
        return 0;
    g_auto(kiln_trial) failure = {0};
    const double seconds = kiln_tally_cases(self, subject, list, &failure);
    if (failure.result)
        report(self, subject, &failure);
    return seconds;
}

/* The work may grow with the square of the size, so each step up needs a quick one before it. */
static void try_large(kiln_stress_tally *self, kiln_subject *subject)
{
    static const size_t elements[] = {4000, 20000, 130000};
    static const double quick_seconds = 0.15;
    for (size_t i = 0; subject->variable_count > 0 && i < G_N_ELEMENTS(elements); i++) {
        if (self->gate && !kiln_gate_affords_launch(self->gate, elements[i]))
            return;
        kiln_case wanted = kiln_schedule_large(subject, elements[i]);
        double seconds = try_list(self, subject, (kiln_cases){&wanted, 1, 0.9, 0.9});
        if (self->gate)
            continue;
        if (seconds > quick_seconds && seconds < 3) { /* a build may have been part of that */
            g_auto(kiln_trial) again = kiln_trial_run(subject, wanted);
            seconds = again.seconds;
        }
        if (seconds > quick_seconds)
            return;
    }
}

static void try_across_devices(kiln_stress_tally *self, kiln_subject *subject,
                               const kiln_result *first)
{
    kiln_case cases[4];
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        cases[i] = kiln_schedule_large(subject, 1000);
        cases[i].values = i < 2 ? KILN_VALUES_PRECISE : KILN_VALUES_SIGNED;
        cases[i].is_unoptimised = i % 2;
        cases[i].other = subject->has_reference || cases[i].is_unoptimised ? NULL : first;
    }
    try_list(self, subject, (kiln_cases){cases, G_N_ELEMENTS(cases), 1, 1});
}

static void note_limits(const kiln_stress_tally *self, const kiln_subject *subject)
{
    if (subject->why_fixed)
        kiln_tally_note(self, g_strdup_printf("The size stayed as it is: %s.", subject->why_fixed));
    else if (subject->is_square)
        kiln_tally_note(
            self,
            g_strdup("All sides stayed equal, since the settings could not follow unequal ones."));
    for (size_t i = 0;
         !subject->reference && !subject->why_fixed && i < subject->result->argument_count; i++) {
        const kiln_argument *argument = &subject->result->arguments[i];
        const kiln_array_rule *rule = &subject->arrays[i];
        if (rule->factor && rule->extra &&
            kiln_guess_for(subject->result, KILN_KEY_COUNT, argument))
            kiln_tally_note(
                self, g_strdup_printf("The kernel goes %zu element%s past the size in %s, and was "
                                      "given room for that. If it should not, set the count.",
                                      rule->extra, kiln_plural(rule->extra), argument->name));
    }
}

/* `first` is the same variant's result on the first of several devices, or NULL. */
static void try_cases(kiln_stress_tally *self, kiln_subject *subject, const kiln_result *first,
                      bool is_among_devices)
{
    kiln_job_announce(self->job, self->outcome, self->fraction, "Learning the kernel's shapes");
    if (first || !has_checker(self)) /* the checker is a device of its own */
        subject->checker_seconds = INFINITY;
    kiln_subject_learn(subject);

    note_limits(self, subject);
    g_autoptr(GArray) cases = kiln_schedule_small(subject);
    try_list(self, subject, (kiln_cases){(const void *)cases->data, cases->len, 0.1, 0.9});
    try_large(self, subject);
    if (is_among_devices)
        try_across_devices(self, subject, first);
    if (!first && has_checker(self) && !subject->has_been_checked && !self->outcome->result)
        kiln_tally_note(self,
                        g_strdup("The checker finished none of the cases, so races and stray reads "
                                 "were not looked for. A check may find them."));
}

/* Holding in no case at all is no success. */
static void doubt_outcome(const kiln_stress_tally *self, kiln_result *result)
{
    const bool has_held = kiln_status_is_success(result->status);
    const bool is_late = kiln_job_seconds_left(self->job) <= 0;
    if (kiln_job_is_stopped(self->job) && has_held)
        kiln_result_fail(result, &(kiln_error){KILN_CANCELLED,
                                               .message = "It was stopped before the last case."});
    if (kiln_job_is_stopped(self->job) || self->outcome->cases > 0)
        return;
    if (is_late && (has_held || result->status == KILN_CANCELLED))
        kiln_result_fail(
            result,
            &(kiln_error){
                KILN_INCONCLUSIVE, .setting = "budget",
                .message =
                    "The budget ended before any harder case. Raise it, or give a smaller size."});
    else if (has_held)
        kiln_result_fail(
            result, &(kiln_error){KILN_INCONCLUSIVE, .setting = "assume",
                                  .message = "No harder case counted: each broke an assumption, or "
                                             "the reference was unsound on it."});
    else
        return;
    self->outcome->summary = g_strdup("Nothing harder was tried.");
}

static void add_last_notes(const kiln_stress_tally *self, kiln_result *result)
{
    const kiln_extras *extras = kiln_result_extras(result);
    if (!extras->retried_count) /* the later ones are about the one case's output */
        result->note_count = MIN(result->note_count, extras->planned_note_count);
    if (kiln_job_seconds_left(self->job) <= 0)
        kiln_result_add_note(result, "The budget ended before the last case.");
    if (!has_checker(self))
        kiln_result_add_note(
            result, "Oclgrind is not installed, so races and stray reads were not looked for.");
    if (self->share < 1)
        kiln_result_add_note(result, "The cases are those of every device and variant together.");
}

static void conclude(const kiln_stress_tally *self)
{
    kiln_stress *outcome = self->outcome;
    kiln_result *result = outcome->result;
    doubt_outcome(self, result);
    if (kiln_status_is_success(result->status)) {
        add_last_notes(self, result);
        outcome->summary = g_strdup_printf("Held in %zu harder case%s.", outcome->cases,
                                           kiln_plural(outcome->cases));
    }
    if (!outcome->summary)
        outcome->summary = g_strdup_printf("%s as given.", kiln_status_title(result->status));
    if (kiln_status_has_ended(result->status)) {
        outcome->details = result->message;
        result->message =
            kiln_pool_print(kiln_result_pool(result), "%s %s", outcome->summary, outcome->details);
    }
    for (guint i = 0; i < self->notes->len; i++)
        kiln_result_add_note(result, "%s", (const char *)self->notes->pdata[i]);
}

/* What was found may rest on cases that never ran. */
static void withdraw(const kiln_stress_tally *self)
{
    kiln_stress *outcome = self->outcome;
    kiln_result_free(outcome->result);
    outcome->result = kiln_result_for_error(kiln_job_failure(self->job));
    kiln_result_identify(outcome->result, outcome->experiment);
    g_clear_pointer(&outcome->summary, g_free);
    g_ptr_array_set_size(self->notes, 0);
}

static const kiln_result *find_first(const GPtrArray *results, const kiln_result *result)
{
    for (guint i = 0; i < results->len; i++)
        if (g_strcmp0(((const kiln_result *)results->pdata[i])->variant, result->variant) == 0)
            return results->pdata[i];
    return NULL;
}

static kiln_stress *stress(kiln_job *job, kiln_gate *gate)
{
    kiln_stress *outcome = g_new0(kiln_stress, 1);
    kiln_job_announce(job, outcome, 0, "Running it as given");
    g_autoptr(GPtrArray) experiments = kiln_job_experiments(job);
    g_autoptr(GPtrArray) held = kiln_results_new();
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) notes = g_ptr_array_new_with_free_func(g_free);
    kiln_stress_tally self = {job,  outcome,     notes, .share = 1.0 / experiments->len,
                              seen, .gate = gate};
    g_mutex_init(&self.seen_lock);
    const bool is_among_devices =
        kiln_experiment_asks_for_all(kiln_job_experiment(job), KILN_KEY_DEVICE);
    for (guint i = 0; i < experiments->len && !outcome->result && !kiln_job_is_stopped(job);
         i++, self.fraction += self.share) {
        g_auto(kiln_subject) subject = {0};
        kiln_job_announce(job, outcome, self.fraction, "Running it as given");
        kiln_subject_open(&subject, job, gate,
                          kiln_must(kiln_experiment_copy(experiments->pdata[i])));
        const kiln_status status = subject.result->status;
        const bool is_last_chance = held->len == 0 && i + 1 == experiments->len;
        if (!is_last_chance &&
            (status == KILN_UNSUPPORTED || (status == KILN_CANCELLED && held->len > 0))) {
            outcome->skipped++;
            continue;
        }
        if (kiln_status_is_success(status) ||
            (kiln_result_blames_kernel(subject.result) && status != KILN_TIMED_OUT))
            try_cases(&self, &subject, find_first(held, subject.result), is_among_devices);
        if (!outcome->result && !kiln_status_is_success(status)) {
            outcome->experiment = g_steal_pointer(&subject.given);
            outcome->result = g_steal_pointer(&subject.result);
        } else {
            g_ptr_array_add(held, g_steal_pointer(&subject.result));
        }
    }
    if (!outcome->result) {
        outcome->experiment = kiln_must(kiln_experiment_copy(kiln_job_experiment(job)));
        outcome->result = held->len ? g_ptr_array_steal_index(held, 0)
                                    : kiln_result_for_error(&(kiln_error){
                                          KILN_CANCELLED, .message = "It was stopped."});
    }
    if (kiln_job_failure(job))
        withdraw(&self);
    conclude(&self);
    g_mutex_clear(&self.seen_lock);
    return outcome;
}

kiln_stress *kiln_stress_run(kiln_job *job)
{
    return stress(job, NULL);
}

kiln_stress *kiln_stress_run_through(kiln_gate *gate)
{
    return stress(gate->job, gate);
}

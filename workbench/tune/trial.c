#include "workbench/tune/trial.h"

#include "base/error.h"
#include "model/experiment.h"
#include "model/result.h"

#include <math.h>

double kiln_tuner_elapsed(const kiln_tuner *tuner)
{
    return (double)(g_get_monotonic_time() - tuner->started_at) / G_USEC_PER_SEC;
}

static double budget_of(const kiln_tuner *tuner)
{
    return tuner->options->budget_seconds > 0 ? tuner->options->budget_seconds : INFINITY;
}

double kiln_tuner_seconds_left(const kiln_tuner *tuner)
{
    return budget_of(tuner) - kiln_tuner_elapsed(tuner);
}

bool kiln_tuner_is_stopped(const kiln_tuner *tuner)
{
    return g_cancellable_is_cancelled(tuner->options->cancellable);
}

static void report(const kiln_tuner *tuner)
{
    const double fraction = fmax(tuner->fraction, kiln_tuner_elapsed(tuner) / budget_of(tuner));
    if (tuner->options->progress)
        tuner->options->progress(tuner->tuning, fmin(fraction, 1), tuner->doing.text,
                                 tuner->options->user_data);
}

void kiln_tuner_announce(kiln_tuner *tuner, double fraction, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    kiln_vprint(tuner->doing.text, sizeof tuner->doing.text, format, args);
    va_end(args);
    tuner->fraction = fmax(tuner->fraction, fraction);
    report(tuner);
}

static void on_progress(G_GNUC_UNUSED kiln_stage stage, G_GNUC_UNUSED double fraction, void *data)
{
    const kiln_tuner *tuner = data;
    if (tuner->run_cancellable && kiln_tuner_seconds_left(tuner) <= 0)
        g_cancellable_cancel(tuner->run_cancellable);
    report(tuner);
}

static kiln_experiment *runnable(const kiln_tuner *tuner, const kiln_experiment *settings)
{
    kiln_experiment *experiment = kiln_tuning_experiment(tuner->tuning, settings);
    kiln_experiment_drop(experiment, KILN_KEY_SAVE);
    return experiment;
}

kiln_result *kiln_tuner_inspect(kiln_tuner *tuner, const kiln_experiment *settings)
{
    g_autoptr(kiln_experiment) experiment = runnable(tuner, settings);
    const kiln_watch watch = {tuner->options->cancellable, on_progress, tuner};
    return kiln_client_inspect(tuner->client, experiment, false, &watch);
}

kiln_result *kiln_tuner_run_baseline(kiln_tuner *tuner, const kiln_experiment *settings)
{
    kiln_experiment_free(tuner->baseline);
    tuner->baseline = runnable(tuner, settings);
    const kiln_watch watch = {tuner->options->cancellable, on_progress, tuner};
    return kiln_client_run_baseline(tuner->client, tuner->baseline, &watch);
}

static void pass_on(G_GNUC_UNUSED GCancellable *stopped, void *run_cancellable)
{
    g_cancellable_cancel(run_cancellable);
}

/* Stop and the budget's end both cancel a run, but only Stop is the caller's to see. */
static kiln_result *run_within_budget(kiln_tuner *tuner, const kiln_experiment *experiment)
{
    GCancellable *stop = tuner->options->cancellable;
    g_autoptr(GCancellable) own = tuner->run_cancellable = g_cancellable_new();
    const gulong handler = stop ? g_cancellable_connect(stop, G_CALLBACK(pass_on), own, NULL) : 0;
    kiln_result *result = kiln_client_run_candidate(tuner->client, experiment, tuner->baseline,
                                                    &(kiln_watch){own, on_progress, tuner});
    g_cancellable_disconnect(stop, handler);
    tuner->run_cancellable = NULL;
    return result;
}

/* A reference follows the size, so a smaller problem would pass it, and win. */
static void require_same_size(const kiln_tuner *tuner, kiln_result *result)
{
    const size_t n = tuner->tuning->untuned->result->n;
    if (!kiln_status_is_success(result->status) || result->n == n)
        return;
    kiln_error error;
    (void)kiln_refuse(&error,
                      "These settings changed the guessed size from %s to %s. Set the size.",
                      kiln_format_count(n).text, kiln_format_count(result->n).text);
    kiln_result_fail(result, &error);
}

kiln_result *kiln_tuner_run(kiln_tuner *tuner, const kiln_experiment *settings, double *seconds)
{
    g_autoptr(kiln_experiment) experiment = runnable(tuner, settings);
    if (tuner->launch_seconds > 0)
        kiln_experiment_put(experiment, KILN_KEY_TIMEOUT, NULL,
                            kiln_format_number(tuner->launch_seconds).text, NULL);
    const double start = kiln_tuner_elapsed(tuner);
    kiln_result *result = run_within_budget(tuner, experiment);
    *seconds = kiln_tuner_elapsed(tuner) - start - fmax(result->time_ns.build, 0) / 1e9;
    require_same_size(tuner, result);
    return result;
}

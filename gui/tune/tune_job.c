#include "gui/tune/tune_job.h"

#include "base/error.h"
#include "workbench/tune/tune.h"

typedef struct {
    const KilnTuneJob *job;
    kiln_label doing;
} Reporter;

void kiln_tune_news_free(KilnTuneNews *news)
{
    kiln_standings_free(news->standings);
    kiln_plot_free(news->plot);
    g_free(news);
}

/* "A=1, 2 B = 3" has two: each starts at a name with "=" after it. */
static GStrv split_params(const char *text, kiln_error *error)
{
    g_autofree char *trimmed = g_strstrip(g_strdup(text));
    g_auto(GStrv) params = g_regex_split_simple("[\\s;,]+(?=\\w+\\s*=(?!=))", trimmed, 0, 0);
    g_auto(kiln_space) space = {0};
    for (size_t i = 0; params[i]; i++)
        if (!kiln_space_add_param(&space, params[i], error))
            return NULL;
    return g_steal_pointer(&params);
}

KilnTuneJob *kiln_tune_job_new(const kiln_experiment *experiment, const char *params,
                               const char *budget, GAsyncQueue *news, kiln_error *error)
{
    g_auto(GStrv) split = split_params(params, error);
    double seconds = KILN_DEFAULT_BUDGET_SECONDS;
    if (!split || (*kiln_skip_spaces(budget) && !kiln_budget_parse(budget, &seconds, error))) {
        g_strlcpy(error->setting, split ? "budget" : "param", sizeof error->setting);
        return NULL;
    }
    const KilnTuneJob job = {kiln_must(kiln_experiment_copy(experiment)), g_steal_pointer(&split),
                             seconds, .news = g_async_queue_ref(news)};
    return g_memdup2(&job, sizeof job);
}

static void report(const kiln_tuning *so_far, double fraction, const char *doing, void *data)
{
    Reporter *reporter = data;
    if (g_str_equal(doing, reporter->doing.text))
        return;
    g_strlcpy(reporter->doing.text, doing, sizeof reporter->doing.text);
    const KilnTuneNews news = {reporter->doing, fraction, kiln_standings_new(so_far),
                               kiln_chart_tuning(so_far)};
    g_async_queue_push(reporter->job->news, g_memdup2(&news, sizeof news));
}

void kiln_tune_job_work(void *data, kiln_client *client, const kiln_watch *watch)
{
    KilnTuneJob *job = data;
    Reporter reporter = {.job = job};
    const kiln_tune_options options = {(const char *const *)job->params, job->budget_seconds,
                                       watch->cancellable, report, &reporter};
    job->tuning = kiln_tune(client, job->experiment, &options, &job->error);
}

void kiln_tune_job_clear(void *data)
{
    KilnTuneJob *job = data;
    kiln_experiment_free(job->experiment);
    g_strfreev(job->params);
    g_async_queue_unref(job->news);
    kiln_tuning_free(job->tuning);
}

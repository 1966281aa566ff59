#include "gui/sweep/sweep_job.h"

#include "workbench/sweep/sizes.h"

KilnSweepNews *kiln_sweep_news_new(const kiln_sweep *sweep)
{
    KilnSweepNews *news = g_new0(KilnSweepNews, 1);
    for (size_t i = 0; i < KILN_SWEEP_MEASURES; i++)
        news->plots[i] = kiln_chart_sweep(sweep, (kiln_sweep_measure)i);
    return news;
}

void kiln_sweep_news_free(KilnSweepNews *news)
{
    for (size_t i = 0; i < KILN_SWEEP_MEASURES; i++)
        kiln_plot_free(news->plots[i]);
    g_free(news);
}

KilnSweepJob *kiln_sweep_job_new(const kiln_experiment *experiment, const char *sizes,
                                 GAsyncQueue *news, kiln_error *error)
{
    GArray *parsed = NULL;
    if (*kiln_skip_spaces(sizes) && !(parsed = kiln_sizes_parse(sizes, error)))
        return NULL;
    const KilnSweepJob job = {kiln_must(kiln_experiment_copy(experiment)), parsed,
                              .news = g_async_queue_ref(news)};
    return g_memdup2(&job, sizeof job);
}

static void report(const kiln_sweep *so_far, double fraction, const char *doing, void *data)
{
    KilnSweepJob *job = data;
    if (g_str_equal(doing, job->doing.text))
        return;
    g_strlcpy(job->doing.text, doing, sizeof job->doing.text);
    KilnSweepNews *news = kiln_sweep_news_new(so_far);
    news->doing = job->doing;
    news->fraction = fraction;
    g_async_queue_push(job->news, news);
}

void kiln_sweep_job_work(void *data, kiln_client *client, const kiln_watch *watch)
{
    KilnSweepJob *job = data;
    job->sweep = kiln_sweep_run(client, job->experiment,
                                &(kiln_sweep_options){job->sizes, watch->cancellable, report, job});
}

void kiln_sweep_job_clear(void *data)
{
    KilnSweepJob *job = data;
    kiln_experiment_free(job->experiment);
    g_clear_pointer(&job->sizes, g_array_unref);
    g_async_queue_unref(job->news);
    kiln_sweep_free(job->sweep);
}

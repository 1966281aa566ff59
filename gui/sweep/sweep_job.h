/* One sweep on a lane, with news of it for the main loop. */
#pragma once

#include "gui/model/lane.h"
#include "workbench/plot/charts.h"

#define KILN_SWEEP_MEASURES ((size_t)KILN_SWEEP_THROUGHPUT + 1)

typedef struct {
    kiln_label doing;
    double fraction;
    kiln_plot *plots[KILN_SWEEP_MEASURES];
} KilnSweepNews;

KilnSweepNews *kiln_sweep_news_new(const kiln_sweep *sweep);
void kiln_sweep_news_free(KilnSweepNews *news);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(KilnSweepNews, kiln_sweep_news_free)

typedef struct {
    kiln_experiment *experiment;
    GArray *sizes;     /* NULL for the default */
    GAsyncQueue *news; /* gets a KilnSweepNews before each run */
    kiln_label doing;
    kiln_sweep *sweep; /* the outcome */
} KilnSweepJob;

/* From the sizes as they were typed. NULL when they are malformed. */
KilnSweepJob *kiln_sweep_job_new(const kiln_experiment *experiment, const char *sizes,
                                 GAsyncQueue *news, kiln_error *error);

/* For a KilnJobType. */
void kiln_sweep_job_work(void *data, kiln_client *client, const kiln_watch *watch);
void kiln_sweep_job_clear(void *data);

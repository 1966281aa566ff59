/* One tuning on a lane, with news of it for the main loop. */
#pragma once

#include "gui/model/lane.h"
#include "gui/tune/ranking.h"
#include "workbench/plot/charts.h"

typedef struct {
    kiln_label doing;
    double fraction;
    KilnStandings *standings;
    kiln_plot *plot;
} KilnTuneNews;

void kiln_tune_news_free(KilnTuneNews *news);

typedef struct {
    kiln_experiment *experiment;
    GStrv params;
    double budget_seconds;
    GAsyncQueue *news;   /* gets a KilnTuneNews at each step */
    kiln_tuning *tuning; /* the outcome; NULL after a refusal */
    kiln_error error;
} KilnTuneJob;

/* From the texts as they were typed. NULL when one is malformed; the error's setting is then
 * "param" or "budget". */
KilnTuneJob *kiln_tune_job_new(const kiln_experiment *experiment, const char *params,
                               const char *budget, GAsyncQueue *news, kiln_error *error);

/* For a KilnJobType. */
void kiln_tune_job_work(void *data, kiln_client *client, const kiln_watch *watch);
void kiln_tune_job_clear(void *data);

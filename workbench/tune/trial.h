/* What the parts of one tuning share: its clock, its progress, and the running of one candidate. */
#pragma once

#include "base/text.h"
#include "workbench/tune/tune.h"

typedef struct {
    kiln_client *client;
    const kiln_tune_options *options;
    kiln_tuning *tuning;
    gint64 started_at;
    kiln_experiment *baseline; /* the untuned experiment, as it ran */
    double launch_seconds;     /* after which a candidate counts as hung; 0 for the usual limit */
    double fraction;
    kiln_label doing;
    GCancellable *run_cancellable; /* of the run under way */
} kiln_tuner;

double kiln_tuner_elapsed(const kiln_tuner *tuner);
/* Infinite without a budget. */
double kiln_tuner_seconds_left(const kiln_tuner *tuner);
bool kiln_tuner_is_stopped(const kiln_tuner *tuner);

/* `fraction` is of the work; the share of the budget that is spent counts when it is more. */
void kiln_tuner_announce(kiln_tuner *tuner, double fraction, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

kiln_result *kiln_tuner_inspect(kiln_tuner *tuner, const kiln_experiment *settings);
/* Its output becomes what later runs must match. */
kiln_result *kiln_tuner_run_baseline(kiln_tuner *tuner, const kiln_experiment *settings);
/* Cancelled when the budget ends. `seconds` gets the time that it took, without building. */
kiln_result *kiln_tuner_run(kiln_tuner *tuner, const kiln_experiment *settings, double *seconds);

/* opening.c: runs the untuned settings, and completes the space. False when tuning cannot go on. */
bool kiln_tuner_open(kiln_tuner *tuner);

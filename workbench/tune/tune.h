/* Finding the fastest work-group and defines for an experiment (docs/tuning.md). */
#pragma once

#include "workbench/client/client.h"
#include "workbench/tune/tuning.h"

#define KILN_DEFAULT_BUDGET_SECONDS 30

typedef struct {
    const char *const *params; /* each "NAME=V1,V2,…", then NULL; may be NULL */
    double budget_seconds;     /* 0 for no limit */
    GCancellable *cancellable; /* may be NULL */
    /* Called often, on the caller's thread. `so_far` is in order, and may have no candidate yet.
     * May be NULL. */
    void (*progress)(const kiln_tuning *so_far, double fraction, const char *doing,
                     void *user_data);
    void *user_data;
} kiln_tune_options;

/* It blocks, and saves no arrays. NULL only for bad parameters, or for "all" of several devices or
 * variants. A stopped tuning holds what was found until then. */
kiln_tuning *kiln_tune(kiln_client *client, const kiln_experiment *experiment,
                       const kiln_tune_options *options, kiln_error *error);

/* Seconds, as a user types them. */
bool kiln_budget_parse(const char *text, double *seconds, kiln_error *error);

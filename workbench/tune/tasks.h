/* Tuned settings as tasks for the job's runner. */
#pragma once

#include "workbench/job/job.h"
#include "workbench/tune/outcome.h"

/* A tuning that is under way. */
typedef struct {
    kiln_job *job;
    kiln_tuning *tuning;
    double launch_seconds; /* after which a candidate counts as hung; 0 for the usual limit */
} kiln_tuner;

kiln_task kiln_tuner_task(const kiln_tuner *tuner, kiln_job_action action,
                          const kiln_experiment *settings);
/* Takes a candidate's result from its task. `seconds` gets its time, without building. */
kiln_result *kiln_tuner_take_result(const kiln_tuner *tuner, kiln_task *done, double *seconds);
/* Both of those, and the run between them. */
kiln_result *kiln_tuner_run_candidate(const kiln_tuner *tuner, const kiln_experiment *settings,
                                      double *seconds);

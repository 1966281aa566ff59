/* Writing a report, a CSV file or a C program, as work for a lane. */
#pragma once

#include "gui/model/outcome.h"

typedef struct {
    char *path;
    GPtrArray *outcomes;         /* for a report or CSV; empty only with a profile */
    KilnOutcome *profile;        /* for a report; or NULL */
    KilnOutcome *profiled;       /* the one of `outcomes` that it belongs to; or NULL */
    kiln_experiment *experiment; /* for a program */
    bool saved;
    kiln_error error; /* why not */
    char *advice;     /* how to build the program */
} KilnExportJob;

/* Each suits a KilnJobType. */
void kiln_export_job_write_report(void *job, kiln_client *client, const kiln_watch *watch);
void kiln_export_job_write_csv(void *job, kiln_client *client, const kiln_watch *watch);
void kiln_export_job_write_program(void *job, kiln_client *client, const kiln_watch *watch);
void kiln_export_job_clear(void *job);

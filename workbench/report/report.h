/* Runs, checks, profiles and searches as one HTML page that needs no other file, no network and no
 * script. What is added must last until the report is saved. */
#pragma once

#include "workbench/client/client.h"
#include "workbench/sweep/outcome.h"
#include "workbench/tune/outcome.h"

typedef struct kiln_report kiln_report;

typedef struct {
    const kiln_result *result;
    const kiln_experiment *experiment; /* for one device and one variant */
    guint number;                      /* 0 for its place in the report */
    bool is_check;
    kiln_client *client; /* with `ticket`, the run's arrays; or NULL */
    kiln_ticket ticket;
    const kiln_result
        *profile; /* of the same experiment, or NULL; `result` itself if that is one */
} kiln_report_run;

/* Whether a report can be saved there, and whether its name ends in .html or .htm. */
bool kiln_report_check_path(const char *path, kiln_error *error);

kiln_report *kiln_report_new(void);
void kiln_report_free(kiln_report *report);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(kiln_report, kiln_report_free)

/* Reads what it shows of the arrays at once, while the worker still has them. It blocks. */
void kiln_report_add_run(kiln_report *report, const kiln_report_run *run, const kiln_watch *watch);

/* In place of runs. `command` is what the user typed. */
void kiln_report_add_tuning(kiln_report *report, const kiln_tuning *tuning, const char *command);
void kiln_report_add_sweep(kiln_report *report, const kiln_sweep *sweep, const char *command);

/* False when every run was refused or stopped, or found no device. */
bool kiln_report_has_outcome(const kiln_report *report);

/* See kiln_outsiders_describe(). The page says it too. */
char *kiln_report_describe_outsiders(const kiln_report *report);

/* All or nothing. The report must not be empty. */
bool kiln_report_save(const kiln_report *report, const char *path, kiln_error *error);

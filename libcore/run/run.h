/* Running, with what the workbench adds to the public options. */
#pragma once

#include "execute/footprint.h"
#include "plan/call.h"
#include "run/live.h"

/* Launches the plan on its filled arrays and concludes the result, in place of times and a verdict.
 */
typedef struct kiln_recorder {
    bool (*record)(const struct kiln_recorder *self, kiln_execution *execution, kiln_result *result,
                   kiln_error *error);
} kiln_recorder;

typedef struct {
    kiln_run_options options;
    const kiln_files *files;                                   /* NULL for the disk */
    bool (*approve)(const kiln_plan *plan, kiln_error *error); /* before any work; may be NULL */
    /* Shown the result as it stands before the first launch, which may never return. */
    void (*planned)(const kiln_result *result, void *user_data);
    /* For a simulator that watches every access: one untimed run. See also kiln_plan_inputs. */
    bool under_checker;
    kiln_footprints footprints;    /* in place of times and a verdict */
    const kiln_recorder *recorder; /* may be NULL; else `under_checker` is set too */
    const kiln_baseline *baseline; /* may be NULL */
    kiln_caller *caller;           /* NULL to call none of the user's functions */
} kiln_run_hooks;

/* The result is plain data. Unless that is NULL, `live` gets the rest, for the caller to free. */
kiln_result *kiln_run_hooked(kiln_context *context, const kiln_experiment *experiment,
                             const kiln_run_hooks *hooks, kiln_live_run **live);
kiln_result *kiln_inspect_hooked(kiln_context *context, const kiln_experiment *experiment,
                                 const kiln_run_hooks *hooks, kiln_live_run **live);

/* Only builds and plans, for a caller that wants no result. */
kiln_live_run *kiln_run_plan(kiln_context *context, const kiln_experiment *experiment,
                             kiln_error *error);

/* Running, with what the workbench adds to the public options. */
#pragma once

#include "model/files.h"

#include <kiln/run.h>

typedef struct kiln_baseline kiln_baseline;

typedef struct {
    kiln_run_options options;
    const kiln_files *files; /* NULL for the disk */
    /* Shown the result as it stands before the first launch, which may never return. */
    void (*planned)(const kiln_result *result, void *user_data);
    /* For a simulator that watches every access: one run, with a set work-group and
     * without the guard zones that would blind it. */
    bool under_checker;
    const kiln_baseline *baseline; /* see baseline.h; may be NULL */
} kiln_run_hooks;

kiln_result *kiln_run_hooked(kiln_context *context, const kiln_experiment *experiment,
                             const kiln_run_hooks *hooks);
kiln_result *kiln_inspect_hooked(kiln_context *context, const kiln_experiment *experiment,
                                 const kiln_run_hooks *hooks);

/* Telling the caller how far a run has come. False means that it was cancelled. */
#pragma once

#include <kiln/run.h>

typedef struct {
    kiln_run_options options;
    kiln_phase phase;
    double from;
    double to;
} kiln_progress;

/* A phase runs from the end of the last one up to `until`. */
bool kiln_progress_enter(kiln_progress *progress, kiln_phase phase, double until,
                         kiln_error *error);
bool kiln_progress_advance(const kiln_progress *progress, double part, kiln_error *error);

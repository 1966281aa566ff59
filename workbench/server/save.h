/* The files that a worker writes. It never ends itself in the middle of one. */
#pragma once

#include "run/live.h"

/* Each "save" of a run that finished. A file that cannot be written fails a successful result. */
void kiln_save_arrays(const kiln_live_run *run, kiln_result *result,
                      const kiln_experiment *experiment);
/* kiln_export(). */
void kiln_save_program(const kiln_plan *plan, kiln_result *result, const char *folder);

/* Waits for a file that is being written, and lets no other start: the worker is about to end. */
void kiln_saves_await(void);

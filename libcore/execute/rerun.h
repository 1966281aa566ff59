/* One more untimed run of a plan's kernels, in buffers of its own: in double, or from nudged
 * inputs. */
#pragma once

#include "execute/execution.h"

typedef struct {
    kiln_program *program;
    const kiln_plan *plan;
    bool is_reference; /* the reference kernel, and not the others */
} kiln_runnable;

/* Whether its kernels can be rebuilt in double. It builds them, once for each program. */
bool kiln_rerun_can_widen(kiln_runnable runnable, kiln_progress *progress);

typedef struct {
    kiln_pool pool;
    kiln_execution *execution;
} kiln_rerun;

/* Clear it even after a failure. */
bool kiln_rerun_make(kiln_rerun *rerun, kiln_runnable runnable, bool in_double, unsigned nudge,
                     kiln_progress *progress, kiln_error *error);
void kiln_rerun_clear(kiln_rerun *rerun);

/* The first `count` components of an array. What was never written, or lies past its end, is 0. */
bool kiln_rerun_read(const kiln_rerun *rerun, const char *array, size_t count, double *numbers,
                     kiln_error *error);

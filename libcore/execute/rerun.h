/* One more untimed run of a plan's kernels, in buffers of its own: in double, from nudged
 * inputs, or over another poison. */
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
    bool in_double;
    unsigned nudge; /* see kiln_contents.derived */
    bool flips_poison;
} kiln_rerun_way;

typedef struct {
    kiln_pool pool;
    kiln_execution *execution;
} kiln_rerun;

/* Clear it even after a failure. */
bool kiln_rerun_make(kiln_rerun *rerun, kiln_runnable runnable, kiln_rerun_way way,
                     kiln_progress *progress, kiln_error *error);
void kiln_rerun_clear(kiln_rerun *rerun);

/* Whether its failure ends the whole run. Any other only means that there was no room for it. */
static inline bool kiln_rerun_is_fatal(const kiln_error *error)
{
    return error->status == KILN_CANCELLED || error->status == KILN_CRASHED;
}

/* The first `count` components of an array, after any run. What lies past its end is 0. */
bool kiln_rerun_read(kiln_execution *execution, const char *array, size_t count, double *numbers,
                     kiln_error *error);
/* What is read where nothing was written; NaN unless the array is a pure output. */
double kiln_rerun_poison(kiln_execution *execution, const char *array);

/* What the measurements share: the built kernels, a stopwatch and the progress report. */
#pragma once

#include "peak/figures.h"

#include <kiln/launch.h>

/* Multiply-adds on each number in one round of an arithmetic kernel. */
#define KILN_PEAK_ROUND_STEPS 32

typedef struct {
    kiln_context *context;
    const kiln_device *device;
    bool for_cpu;      /* which form of the kernels */
    size_t group;      /* work-items in a work-group, at most */
    size_t read_bytes; /* by one work-item of "add_up" */
    kiln_program *floats;
    kiln_program *doubles; /* NULL without doubles */
    kiln_peak_progress_fn progress;
    void *user_data;
    kiln_peak_part part;
    uint64_t part_began;
} kiln_rig;

/* Clear the rig after a failure too. */
bool kiln_rig_build(kiln_rig *rig, kiln_error *error);
void kiln_rig_clear(kiln_rig *rig);

void kiln_rig_enter(kiln_rig *rig, kiln_peak_part part);

typedef struct {
    kiln_program *program;
    const char *kernel;
    size_t work_items;
    kiln_arg args[3]; /* any past those that the kernel takes are ignored */
} kiln_rig_launch;

/* Does something once, and says how long it took. */
typedef bool (*kiln_try_fn)(kiln_rig *rig, const void *what, double *ns, kiln_error *error);

/* The kiln_try_fn for a kiln_rig_launch. `ns` may be NULL. */
bool kiln_rig_try_launch(kiln_rig *rig, const void *launch, double *ns, kiln_error *error);

typedef struct {
    double ns;
    size_t tries;
} kiln_fastest;

/* Tries twice, and then until the time is up or there have been plenty of tries. */
bool kiln_rig_fastest(kiln_rig *rig, kiln_try_fn try, const void *what, double seconds,
                      kiln_fastest *fastest, kiln_error *error);

/* How many times more work, a power of two up to 16, would still take at most `wanted_ns`. */
size_t kiln_rig_growth(double ns, double wanted_ns);

/* Fails unless `right`. `what` completes "The device got ... wrong". */
bool kiln_rig_check(bool right, const char *what, kiln_error *error);

/* The parts. Transfers use the size that the memory's part settled on. */
bool kiln_peak_memory(kiln_rig *rig, kiln_peak_figures *figures, kiln_error *error);
bool kiln_peak_arithmetic(kiln_rig *rig, kiln_peak_figures *figures, kiln_error *error);
bool kiln_peak_transfers(kiln_rig *rig, kiln_peak_figures *figures, kiln_error *error);
bool kiln_peak_latency(kiln_rig *rig, kiln_peak_figures *figures, kiln_error *error);

/* Who last wrote each place in global and in local memory. A write is known by a number from 1. */
#pragma once

#include "workbench/inside/trace.h"
#include "workbench/simulation/simulation.h"

typedef struct {
    const kiln_simulation *simulation;
    GHashTable *global, *local; /* the last write of each place */
    GArray *writes;
    GArray *kernels;
    uint32_t ordered; /* writes before the running work-group's last barrier, or its start */
} kiln_provenance;

void kiln_provenance_init(kiln_provenance *self, const kiln_simulation *simulation);
void kiln_provenance_clear(kiln_provenance *self);

void kiln_provenance_begin_kernel(kiln_provenance *self);
void kiln_provenance_pass_barrier(kiln_provenance *self);
void kiln_provenance_end_group(kiln_provenance *self);

/* Sets the event's `writer` to the write before it, or 0. Gives its own number, or 0 for a read. */
uint32_t kiln_provenance_note(kiln_provenance *self, size_t item, kiln_event *event);

/* Nobody for 0. */
kiln_writer kiln_provenance_writer(const kiln_provenance *self, uint32_t write, kiln_pool *pool);

/* Of the running work-group. Its texts are the plan's. */
kiln_work_item kiln_simulation_work_item(const kiln_simulation *simulation, size_t item);

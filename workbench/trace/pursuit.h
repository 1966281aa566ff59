/* Which work-groups of which kernels a trace runs: those that may write its element, and all of the
 * kernels before them while there is time. */
#pragma once

#include "workbench/trace/hunt.h"
#include "workbench/trace/quarry.h"

typedef struct {
    const kiln_simulation *simulation;
    kiln_quarry quarry;

    /* Of the running kernel. */
    kiln_hunt *hunt; /* NULL unless it may write the element */
    bool has_guess;
    size_t guess[3]; /* the likely work-item's place, or the one that was asked for */
    bool is_found;
    size_t began_at, groups_run;

    size_t launch_began_at;
    size_t searched, searchable;  /* work-groups that may write the element: run, and all */
    const kiln_step *left_undone; /* the first kernel that did not run in full; or NULL */
    size_t undone_launch;
} kiln_pursuit;

bool kiln_pursuit_wants_launch(kiln_pursuit *self, size_t launch);
void kiln_pursuit_begin_kernel(kiln_pursuit *self);
bool kiln_pursuit_choose(kiln_pursuit *self, size_t group[3]);
void kiln_pursuit_end_kernel(kiln_pursuit *self);

/* The guess's place in the running work-group, or SIZE_MAX. */
size_t kiln_pursuit_guessed_item(const kiln_pursuit *self);

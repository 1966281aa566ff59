/* What there is to try: an axis for each define, then one for each side of the work-group. */
#pragma once

#include "base/bounds.h"
#include "workbench/cleanup.h"
#include "workbench/tune/work_groups.h"

#define KILN_MAX_AXES (KILN_MAX_PARAMS + 3)
#define KILN_OFF_AXIS SIZE_MAX

typedef struct {
    char *name; /* a define's, or "lx", "ly" or "lz" */
    GStrv values;
    size_t count;
} kiln_axis;

/* An index on each axis. The untuned settings may lie off some. */
typedef struct {
    size_t at[KILN_MAX_AXES];
} kiln_point;

/* It starts as zeros. Its cells are numbered: the work-group counts fastest. */
typedef struct {
    kiln_axis axes[KILN_MAX_AXES];
    size_t axis_count;
    size_t define_count;
    GArray *work_groups; /* of kiln_work_group; NULL unless they are searched */
    size_t usual_count;
} kiln_space;

void kiln_space_clear(kiln_space *space);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(kiln_space, kiln_space_clear)

/* Reads "NAME=V1,V2,…". All defines come before the work-groups. */
bool kiln_space_add_param(kiln_space *space, const char *text, kiln_error *error);
void kiln_space_add_work_groups(kiln_space *space, const kiln_group_rules *rules);

/* The work-groups for each way to set the defines (at least 1), and all the cells. */
size_t kiln_space_shapes(const kiln_space *space);
size_t kiln_space_size(const kiln_space *space);

/* Whether its work-group is among the usual ones, or none is. */
bool kiln_space_is_usual(const kiln_space *space, size_t cell);

kiln_point kiln_space_point(const kiln_space *space, size_t cell);
/* False for a point that is off an axis, or whose work-group is too large. */
bool kiln_space_cell(const kiln_space *space, const kiln_point *point, size_t *cell);

/* Where an experiment's defines, and the work-group that it ran with, lie. */
kiln_point kiln_space_locate(const kiln_space *space, const kiln_experiment *experiment,
                             const size_t local[3]);
/* A cell's defines and work-group, and no other setting. */
kiln_experiment *kiln_space_settings(const kiln_space *space, size_t cell);

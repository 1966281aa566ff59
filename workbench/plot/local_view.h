/* The inside of a local array's picture, shared by the files that draw it. */
#pragma once

#include "workbench/inside/trace.h"
#include "workbench/plot/sketch.h"

/* A phase that wrote to the array. */
typedef struct {
    size_t phase;
    bool is_last; /* it ends with the kernel, and not at a barrier */
    kiln_local_write *writes;
    size_t write_count;
} kiln_round;

typedef struct {
    kiln_diagram diagram;
    const char *name;
    size_t count, columns;
    bool is_wrapped;   /* it is 1-D, and has columns only here */
    size_t own_item;   /* the traced one, counted as a write's */
    GArray *rounds;    /* of kiln_round: all of the trace's, so that stepping moves nothing */
    size_t done;       /* how many of them have happened */
    bool is_recent;    /* the last of those is the last phase too */
    bool is_fold;      /* a cell that is read into another is of no more use, as in a reduction */
    bool is_left_over; /* the fold has ended, with several values */
    size_t letters;    /* of the longest value */
} kiln_local_view;

typedef struct {
    const kiln_local_write *write; /* the latest; NULL if there was none */
    size_t round;
    bool is_spent;
} kiln_local_cell;

static inline const kiln_round *kiln_round_at(const kiln_local_view *view, size_t round)
{
    return &g_array_index(view->rounds, kiln_round, round);
}

/* local_cells.c */
kiln_label kiln_format_cell_value(kiln_value value); /* short */
bool kiln_round_has_arrows(const kiln_round *round);
void kiln_round_apply(const kiln_local_view *view, size_t round, kiln_local_cell *cells);
kiln_local_cell *kiln_local_cells_after(const kiln_local_view *view, size_t rounds);

/* Cells side by side, as they are after `rounds` rounds. */
typedef struct {
    const kiln_local_cell *cells;
    size_t rounds;
    size_t first, count;
    const double *edges; /* count + 1 of them */
    double y, height;
} kiln_cell_row;

/* Neighbours that look alike become one box where they are narrow. */
void kiln_draw_cells(const kiln_local_view *view, const kiln_cell_row *row, kiln_sketch *sketch);
void kiln_draw_cell_legend(const kiln_local_view *view, kiln_box *room, kiln_sketch *sketch);

void kiln_draw_rounds(const kiln_diagram *diagram, kiln_box room, kiln_sketch *sketch);
void kiln_draw_tile(const kiln_diagram *diagram, kiln_box room, kiln_sketch *sketch);

/* local_words.c. It also settles the view's tone, and whether values are left over. */
const char *kiln_local_describe(kiln_plot *plot, kiln_local_view *view, const kiln_trace *trace);

/* local_lens.c: the `count` + 1 edges of the array's cells across `row`. If not all have room for
 * a value, those that matter most get it and the rest are squeezed. */
double *kiln_local_edges(const kiln_local_view *view, kiln_box row);

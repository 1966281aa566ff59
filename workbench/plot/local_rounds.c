/* A 1-D local array as a row for each round of writes, with arrows from what was read. */
#include "workbench/plot/local_view.h"

#include <math.h>

#define GUTTER 48.0
#define LEAST_PITCH 24.0
#define LARGEST_PITCH 64.0
#define CELL_SHARE 0.56 /* of the pitch; the rest is for the arrows */
#define ARROWS_APART 5.0

typedef struct {
    const kiln_local_view *view;
    kiln_sketch *sketch;
    const double *edges;
    kiln_box room;
    double pitch;
} ladder;

static double middle_of(const ladder *self, size_t index)
{
    return (self->edges[index] + self->edges[index + 1]) / 2;
}

static double width_of(const ladder *self, size_t index)
{
    return self->edges[index + 1] - self->edges[index];
}

/* Among squeezed cells, only powers of two: a fold's halves start there. */
static void draw_indices(const ladder *self, double y)
{
    double free_from = -INFINITY;
    for (size_t i = 0; i < self->view->count; i++) {
        const kiln_label text = kiln_format_number((double)i);
        const double half = kiln_sketch_width(strlen(text.text), KILN_SKETCH_TEXT) / 2;
        const double x = middle_of(self, i);
        if (x - half < free_from || (width_of(self, i) < 1.5 * half && (i & (i - 1))))
            continue;
        kiln_sketch_label(self->sketch, KILN_SHAPE_TEXT, x, y, text.text);
        free_from = x + half + 4;
    }
}

static void draw_arrow(const ladder *self, const kiln_local_write *write, double y)
{
    const double gap = self->pitch * (1 - CELL_SHARE), width = width_of(self, write->index);
    const double from = middle_of(self, write->from - 1), to = middle_of(self, write->index);
    const bool is_own = write->item == self->view->own_item, is_wide = width > 2 * ARROWS_APART;
    const kiln_ink ink = is_own ? KILN_INK_TEXT : KILN_INK_GOOD;
    const double size = is_own ? 1.5 : is_wide ? 0.9 : 0.5;
    const double end = to + copysign(fmin(width / 6, 3), from - to);
    kiln_sketch_add(self->sketch, (kiln_shape){is_wide ? KILN_SHAPE_ARROW : KILN_SHAPE_LINK,
                                               {from, y - gap, end - from, gap - 1},
                                               ink,
                                               .size = size});
    if (self->view->is_fold && is_wide)
        kiln_sketch_add(self->sketch,
                        (kiln_shape){KILN_SHAPE_LINK, {to, y - gap, 0, gap}, ink, .size = size});
}

static void draw_arrows(const ladder *self, const kiln_round *round, double y)
{
    double last = -INFINITY;
    for (const kiln_local_write *write = round->writes; write < round->writes + round->write_count;
         write++) {
        const double x = middle_of(self, write->index);
        if (!write->from || (fabs(x - last) < ARROWS_APART && write->item != self->view->own_item))
            continue;
        draw_arrow(self, write, y);
        last = x;
    }
}

static void draw_row(const ladder *self, const kiln_local_cell *cells, size_t rounds, size_t place)
{
    const kiln_cell_row row = {cells,
                               rounds,
                               0,
                               self->view->count,
                               self->edges,
                               self->room.y + (double)place * self->pitch,
                               self->pitch * CELL_SHARE};
    const kiln_round *round = rounds ? kiln_round_at(self->view, rounds - 1) : NULL;
    kiln_draw_cells(self->view, &row, self->sketch);
    kiln_sketch_label(self->sketch, KILN_SHAPE_TEXT_BEFORE, self->room.x - 10,
                      row.y + row.height / 2,
                      !round           ? "start"
                      : round->is_last ? "end"
                                       : kiln_format_count(round->phase + 1).text);
    if (round && place > 0)
        draw_arrows(self, round, row.y);
}

void kiln_draw_rounds(const kiln_diagram *diagram, kiln_box room, kiln_sketch *sketch)
{
    const kiln_local_view *view = (const kiln_local_view *)diagram;
    kiln_draw_cell_legend(view, &room, sketch);
    const kiln_box rest = {room.x + GUTTER, room.y + KILN_SKETCH_LINE, room.width - GUTTER,
                           room.height - KILN_SKETCH_LINE - 3};
    const size_t fitting = (size_t)fmax(rest.height / LEAST_PITCH + 1 - CELL_SHARE, 1);
    const size_t rows = CLAMP(view->rounds->len, 1, fitting);
    g_autofree double *edges = kiln_local_edges(view, rest);
    const ladder self = {view, sketch, edges, rest,
                         fmin(rest.height / ((double)rows - 1 + CELL_SHARE), LARGEST_PITCH)};
    kiln_sketch_label(sketch, KILN_SHAPE_TEXT_AFTER, room.x, room.y + KILN_SKETCH_LINE / 2 - 1,
                      "Barrier");
    draw_indices(&self, room.y + KILN_SKETCH_LINE / 2 - 1);
    const size_t first = view->done - MIN(view->done, rows);
    g_autofree kiln_local_cell *cells = kiln_local_cells_after(view, first);
    if (view->done == 0)
        draw_row(&self, cells, 0, 0);
    for (size_t round = first; round < view->done; round++) {
        kiln_round_apply(view, round, cells);
        draw_row(&self, cells, round + 1, round - first);
    }
}

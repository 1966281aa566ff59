/* A local array as a grid. */
#include "workbench/plot/local_view.h"

#include <math.h>

#define GUTTER 36.0
#define WIDEST_CELL 72.0
#define TALLEST_CELL 40.0
#define MOST_ARROWS 32

typedef struct {
    const kiln_local_view *view;
    kiln_sketch *sketch;
    size_t rows;
    kiln_box first; /* the top left cell */
} tile;

static double x_of(const tile *self, size_t index)
{
    return self->first.x + ((double)(index % self->view->columns) + 0.5) * self->first.width;
}

static double y_of(const tile *self, size_t row)
{
    return self->first.y + ((double)row + 0.5) * self->first.height;
}

static void draw_indices(const tile *self)
{
    const size_t columns = self->view->columns;
    const size_t across = kiln_sketch_stride(
        self->first.width,
        kiln_sketch_width(strlen(kiln_format_count(columns).text), KILN_SKETCH_TEXT) + 4);
    for (size_t i = 0; i < columns; i += across)
        kiln_sketch_label(self->sketch, KILN_SHAPE_TEXT, x_of(self, i),
                          self->first.y - KILN_SKETCH_LINE / 2 - 1, kiln_format_count(i).text);
    for (size_t i = 0; i < self->rows;
         i += kiln_sketch_stride(self->first.height, KILN_SKETCH_TEXT))
        kiln_sketch_label(self->sketch, KILN_SHAPE_TEXT_BEFORE, self->first.x - 5, y_of(self, i),
                          kiln_format_count(self->view->is_wrapped ? i * columns : i).text);
}

static void draw_rows(const tile *self)
{
    const kiln_local_view *view = self->view;
    g_autofree kiln_local_cell *cells = kiln_local_cells_after(view, view->done);
    g_autofree double *edges = g_new(double, view->columns + 1);
    for (size_t i = 0; i <= view->columns; i++)
        edges[i] = self->first.x + (double)i * self->first.width;
    const double height = self->first.height - fmin(self->first.height * 0.16, 1.6);
    for (size_t row = 0, first = 0; row < self->rows; row++, first += view->columns)
        kiln_draw_cells(view,
                        &(kiln_cell_row){cells, view->done, first,
                                         MIN(view->columns, view->count - first), edges,
                                         y_of(self, row) - height / 2, height},
                        self->sketch);
}

/* Of many, only the traced work-item's: the rest would hide the cells. */
static void draw_arrows(const tile *self, const kiln_round *round)
{
    const double aside = self->first.height * 0.3; /* clear of the values */
    for (const kiln_local_write *write = round->writes; write < round->writes + round->write_count;
         write++) {
        const bool is_own = write->item == self->view->own_item;
        if (!write->from || (!is_own && round->write_count > MOST_ARROWS))
            continue;
        const double x = x_of(self, write->from - 1),
                     y = y_of(self, (write->from - 1) / self->view->columns);
        kiln_sketch_add(self->sketch,
                        (kiln_shape){KILN_SHAPE_ARROW,
                                     {x, y + aside, x_of(self, write->index) - x,
                                      y_of(self, write->index / self->view->columns) - y},
                                     KILN_INK_TEXT,
                                     .size = is_own ? 1.5 : 0.7});
    }
}

void kiln_draw_tile(const kiln_diagram *diagram, kiln_box room, kiln_sketch *sketch)
{
    const kiln_local_view *view = (const kiln_local_view *)diagram;
    kiln_draw_cell_legend(view, &room, sketch);
    const size_t rows = (view->count + view->columns - 1) / view->columns;
    const tile self = {view,
                       sketch,
                       rows,
                       {room.x + GUTTER, room.y + KILN_SKETCH_LINE,
                        fmin((room.width - GUTTER) / (double)view->columns, WIDEST_CELL),
                        fmin((room.height - KILN_SKETCH_LINE - 2) / (double)rows, TALLEST_CELL)}};
    draw_indices(&self);
    draw_rows(&self);
    if (view->is_recent)
        draw_arrows(&self, kiln_round_at(view, view->done - 1));
}

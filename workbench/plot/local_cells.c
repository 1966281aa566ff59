/* What a local array's cells hold, and how each looks. */
#include "model/value.h"
#include "workbench/plot/local_view.h"

#include <math.h>

#define NARROWEST_CELL 5.0
#define MOST_LETTERS 6

kiln_label kiln_format_cell_value(kiln_value value)
{
    kiln_label label = kiln_value_format(value);
    const double number = kiln_value_number(value), magnitude = fabs(number);
    if (strlen(label.text) > MOST_LETTERS)
        kiln_print(label.text, sizeof label.text,
                   magnitude >= 100 && magnitude < 1e7  ? "%.0f"
                   : magnitude >= 0.01 && magnitude < 1 ? "%.2f"
                   : magnitude >= 1 && magnitude < 100  ? "%.3g"
                                                        : "%.0e",
                   number);
    return label;
}

bool kiln_round_has_arrows(const kiln_round *round)
{
    for (size_t i = 0; i < round->write_count; i++)
        if (round->writes[i].from)
            return true;
    return false;
}

void kiln_round_apply(const kiln_local_view *view, size_t round, kiln_local_cell *cells)
{
    const kiln_round *made = kiln_round_at(view, round);
    for (const kiln_local_write *write = made->writes; write < made->writes + made->write_count;
         write++) {
        cells[write->index] = (kiln_local_cell){write, round, false};
        if (write->from && view->is_fold)
            cells[write->from - 1].is_spent = true;
    }
}

kiln_local_cell *kiln_local_cells_after(const kiln_local_view *view, size_t rounds)
{
    kiln_local_cell *cells = g_new0(kiln_local_cell, view->count);
    for (size_t round = 0; round < rounds; round++)
        kiln_round_apply(view, round, cells);
    return cells;
}

/* A tile has one state to show, so there only the last phase's writes are new. */
static kiln_ink ink_of(const kiln_local_view *view, const kiln_cell_row *row, size_t index)
{
    const kiln_local_cell *cell = &row->cells[index];
    if (!cell->write)
        return KILN_INK_NONE;
    if (cell->is_spent)
        return KILN_INK_IDLE;
    if (view->is_left_over && row->rounds == view->done)
        return KILN_INK_BAD;
    return cell->round + 1 == row->rounds && (view->is_recent || !view->columns)
               ? KILN_INK_GOOD
               : KILN_INK_GOOD_WASH;
}

static bool is_own(const kiln_local_view *view, const kiln_cell_row *row, size_t index)
{
    const kiln_local_cell *cell = &row->cells[index];
    return cell->write && cell->write->item == view->own_item &&
           (view->columns || cell->round + 1 == row->rounds);
}

static const char *name_cell(const kiln_local_view *view, size_t index, kiln_sketch *sketch)
{
    if (view->columns && !view->is_wrapped)
        return kiln_sketch_print(sketch, "%s[%zu][%zu]", view->name, index / view->columns,
                                 index % view->columns);
    return kiln_sketch_print(sketch, "%s[%zu]", view->name, index);
}

static const char *describe_cells(const kiln_local_view *view, const kiln_local_cell *cells,
                                  size_t index, size_t count, kiln_sketch *sketch)
{
    const kiln_local_write *write = cells[index].write;
    const char *name = name_cell(view, index, sketch);
    if (count > 1)
        name =
            kiln_sketch_print(sketch, "%s to %s", name, name_cell(view, index + count - 1, sketch));
    if (!write || count > 1)
        return kiln_sketch_print(sketch, "%s%s", name, write ? "" : "\nNever written");
    return kiln_sketch_print(sketch, "%s = %s\nWritten by work-item %zu of the work-group%s%s",
                             name, kiln_value_format(write->value).text, write->item,
                             write->from ? ", after reading " : "",
                             write->from ? name_cell(view, write->from - 1, sketch) : "");
}

static kiln_box cells_box(const kiln_cell_row *row, size_t from, size_t to)
{
    const double width = row->edges[to] - row->edges[from];
    const double margin = fmin(width * 0.08, 0.8);
    return (kiln_box){row->edges[from] + margin, row->y, width - 2 * margin, row->height};
}

static void draw_run(const kiln_local_view *view, const kiln_cell_row *row, size_t from, size_t to,
                     kiln_sketch *sketch)
{
    const size_t index = row->first + from;
    const kiln_ink ink = ink_of(view, row, index);
    const kiln_shape box = {KILN_SHAPE_BOX,
                            cells_box(row, from, to),
                            ink,
                            ink ? KILN_INK_NONE : KILN_INK_QUIET,
                            0.5,
                            describe_cells(view, row->cells, index, to - from, sketch)};
    const double size = to - from == 1 && ink ? kiln_sketch_fit(view->letters, box.box) : 0;
    kiln_sketch_add(sketch, box);
    if (size > 0)
        kiln_sketch_inscribe(sketch, &box, size,
                             kiln_format_cell_value(row->cells[index].write->value).text);
}

static bool is_narrow(const kiln_cell_row *row, size_t at)
{
    return row->edges[at + 1] - row->edges[at] < NARROWEST_CELL || row->height < NARROWEST_CELL / 2;
}

void kiln_draw_cells(const kiln_local_view *view, const kiln_cell_row *row, kiln_sketch *sketch)
{
    for (size_t from = 0, to = 1; from < row->count; from = to++) {
        while (to < row->count && is_narrow(row, from) && is_narrow(row, to) &&
               ink_of(view, row, row->first + to) == ink_of(view, row, row->first + from))
            to++;
        draw_run(view, row, from, to, sketch);
    }
    for (size_t at = 0; at < row->count; at++)
        if (is_own(view, row, row->first + at))
            kiln_sketch_add(sketch,
                            (kiln_shape){KILN_SHAPE_BOX, cells_box(row, at, at + 1),
                                         .edge = KILN_INK_TEXT, fmin(row->height / 5, 2.2)});
}

void kiln_draw_cell_legend(const kiln_local_view *view, kiln_box *room, kiln_sketch *sketch)
{
    g_autofree kiln_local_cell *cells = kiln_local_cells_after(view, view->done);
    const kiln_cell_row row = {cells, .rounds = view->done};
    bool shows[KILN_INK_BAD + 1] = {[KILN_INK_GOOD] = view->done && !view->columns};
    for (size_t i = 0; i < view->count; i++)
        shows[ink_of(view, &row, i)] = true;
    const kiln_shape keys[] = {
        {.ink = KILN_INK_BAD, .text = shows[KILN_INK_BAD] ? "left over" : NULL},
        {.ink = KILN_INK_GOOD, .text = shows[KILN_INK_GOOD] ? "just written" : NULL},
        {.ink = KILN_INK_GOOD_WASH, .text = shows[KILN_INK_GOOD_WASH] ? "older" : NULL},
        {.ink = KILN_INK_IDLE, .text = shows[KILN_INK_IDLE] ? "folded in" : NULL},
        {.edge = KILN_INK_QUIET, 0.5, shows[KILN_INK_NONE] ? "never written" : NULL},
        {.edge = KILN_INK_TEXT, 2, view->done ? "this work-item's" : NULL},
    };
    kiln_sketch_legend(sketch, room, keys, G_N_ELEMENTS(keys));
}

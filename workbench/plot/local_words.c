/* The point of a local array's picture, in a few words. */
#include "model/value.h"
#include "workbench/plot/local_view.h"

#define MOST_NAMED 2

/* Those that are not yet folded into another. The first few are added to `named`. */
static size_t count_live(const kiln_local_view *view, GString *named)
{
    g_autofree kiln_local_cell *cells = kiln_local_cells_after(view, view->done);
    size_t live = 0;
    for (size_t i = 0; i < view->count; i++)
        if (cells[i].write && !cells[i].is_spent && ++live <= MOST_NAMED)
            g_string_append_printf(named, "%s%s", live > 1 ? " and " : ": ",
                                   kiln_format_cell_value(cells[i].write->value).text);
    if (live > MOST_NAMED)
        g_string_truncate(named, 0);
    return live;
}

static bool is_read_after(const kiln_trace *trace, size_t phase, const char *array, size_t index)
{
    for (const kiln_trace_step *step = trace->steps; step < trace->steps + trace->step_count;
         step++) {
        for (size_t i = 0; step->barriers > phase && i < step->access_count; i++) {
            const kiln_traced_access *access = &step->accesses[i];
            if (access->kind == KILN_MOVE_READ && g_str_equal(access->array, array) &&
                kiln_value_number(access->index) == (double)index)
                return true;
        }
    }
    return false;
}

/* A work-item may add up the last few values by itself. */
static bool takes_the_rest(const kiln_local_view *view, const kiln_trace *trace)
{
    g_autofree kiln_local_cell *cells = kiln_local_cells_after(view, view->done);
    const size_t phase = kiln_round_at(view, view->done - 1)->phase;
    for (size_t i = 0; i < view->count; i++)
        if (cells[i].write && !cells[i].is_spent && !is_read_after(trace, phase, view->name, i))
            return false;
    return true;
}

/* A tile may fold each row by itself, so only a 1-D array should end with one value. */
static const char *describe_fold(kiln_plot *plot, kiln_local_view *view, bool has_ended)
{
    g_autoptr(GString) named = g_string_new(NULL);
    const size_t live = count_live(view, named);
    view->is_left_over = has_ended && live > 1 && !view->columns;
    view->diagram.tone = view->is_left_over ? KILN_INK_BAD
                         : live == 1        ? KILN_INK_GOOD
                                            : KILN_INK_TEXT;
    if (live == 1)
        return kiln_plot_text(plot, "Folded into one value%s", named->str);
    return kiln_plot_text(plot, has_ended ? "The fold stops at %s values%s" : "%s values to fold%s",
                          kiln_format_count(live).text, named->str);
}

const char *kiln_local_describe(kiln_plot *plot, kiln_local_view *view, const kiln_trace *trace)
{
    if (view->done == 0)
        return "Nothing is written yet";
    const kiln_round *last = kiln_round_at(view, view->done - 1);
    if (view->is_fold)
        return describe_fold(plot, view,
                             view->done == view->rounds->len && kiln_round_has_arrows(last) &&
                                 !trace->phases_left_out && !trace->is_partial &&
                                 !takes_the_rest(view, trace));
    if (!view->is_recent)
        return kiln_plot_text(plot, "Unchanged since barrier %zu", last->phase + 1);
    return kiln_plot_text(plot, "%s of %s cells written", kiln_format_count(last->write_count).text,
                          kiln_format_count(view->count).text);
}

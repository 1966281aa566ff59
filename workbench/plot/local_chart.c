/* From a trace's phases to one local array's rounds. */
#include "workbench/plot/inside_charts.h"
#include "workbench/plot/local_view.h"

#define MOST_CELLS ((size_t)16384)
#define LONGEST_ROW 32 /* of an array whose cells never feed one another */

static void free_view(void *data)
{
    kiln_local_view *view = data;
    for (guint i = 0; i < view->rounds->len; i++)
        g_free(kiln_round_at(view, i)->writes);
    g_array_unref(view->rounds);
    g_free(view);
}

static size_t own_item_of(const kiln_trace *trace)
{
    size_t item = 0;
    for (size_t d = 3; d-- > 0;)
        if (trace->local[d])
            item =
                item * trace->local[d] + (trace->who.item[d] - trace->offset[d]) % trace->local[d];
    return item;
}

static void add_round(kiln_local_view *view, const kiln_trace *trace, size_t array, size_t phase)
{
    const kiln_local_phase *whole = &trace->phases[phase];
    kiln_round round = {phase, whole->line == 0, g_new(kiln_local_write, whole->write_count), 0};
    for (size_t i = 0; i < whole->write_count; i++) {
        kiln_local_write write = whole->writes[i];
        if (write.array != array || write.index >= view->count)
            continue;
        write.from = write.from <= view->count ? write.from : 0;
        round.writes[round.write_count++] = write;
        const size_t letters = strlen(kiln_format_cell_value(write.value).text);
        view->letters = MAX(view->letters, letters);
    }
    if (round.write_count > 0)
        g_array_append_val(view->rounds, round);
    else
        g_free(round.writes);
}

static bool has_any_arrows(const kiln_local_view *view)
{
    for (guint i = 0; i < view->rounds->len; i++)
        if (kiln_round_has_arrows(kiln_round_at(view, i)))
            return true;
    return false;
}

/* A scan or a sort reads cells that it also writes, or reads them again. */
static bool folds(const kiln_local_view *view)
{
    g_autofree kiln_local_cell *cells = g_new0(kiln_local_cell, view->count);
    for (guint round = 0; round < view->rounds->len; round++) {
        const kiln_round *made = kiln_round_at(view, round);
        for (size_t i = 0; i < made->write_count; i++)
            cells[made->writes[i].index] = (kiln_local_cell){&made->writes[i], round, false};
        for (size_t i = 0; i < made->write_count; i++) {
            if (!made->writes[i].from)
                continue;
            kiln_local_cell *read = &cells[made->writes[i].from - 1];
            if (read->is_spent || (read->write && read->round == round))
                return false;
            read->is_spent = true;
        }
    }
    return has_any_arrows(view);
}

/* A flat tile is usually as wide as its work-group, or padded by one. */
static size_t guess_columns(size_t count, const size_t local[3])
{
    if (local[0] > 1 && local[1] > 1)
        return local[0] + (count % (local[0] + 1) == 0);
    return count <= 256 ? 16 : count <= 2048 ? 32 : 128;
}

static void choose_form(kiln_local_view *view, const kiln_trace *trace)
{
    view->is_wrapped = !view->columns && view->count > LONGEST_ROW && !has_any_arrows(view);
    if (view->is_wrapped)
        view->columns = guess_columns(view->count, trace->local);
    view->diagram = (kiln_diagram){view->columns ? kiln_draw_tile : kiln_draw_rounds, free_view,
                                   .height = view->columns || view->rounds->len > 5 ? 620 : 440};
}

static kiln_local_view *view_of(kiln_plot *plot, const kiln_trace *trace, size_t array,
                                size_t phases)
{
    const kiln_local_array *local = &trace->locals[array];
    kiln_local_view *view = g_new(kiln_local_view, 1);
    *view = (kiln_local_view){
        .name = kiln_plot_text(plot, "%s", local->name),
        .count = MIN(local->count, MOST_CELLS),
        .columns = MIN(local->columns, MOST_CELLS),
        .own_item = own_item_of(trace),
        .rounds = g_array_new(FALSE, FALSE, sizeof(kiln_round)),
    };
    for (size_t phase = 0; phase < trace->phase_count; phase++) {
        add_round(view, trace, array, phase);
        view->done = phase < phases ? view->rounds->len : view->done;
    }
    view->is_recent = view->done && kiln_round_at(view, view->done - 1)->phase + 1 == phases;
    view->is_fold = folds(view);
    choose_form(view, trace);
    return view;
}

static const char *name_moment(kiln_plot *plot, const kiln_trace *trace, size_t phases)
{
    if (phases == 0)
        return "at the start";
    const size_t line = trace->phases[phases - 1].line;
    return line ? kiln_plot_text(plot, "at barrier %zu, on line %zu", phases, line) : "at the end";
}

kiln_plot *kiln_chart_local_memory(const kiln_trace *trace, size_t array, size_t phases)
{
    kiln_plot *plot = kiln_plot_new();
    if (array >= trace->local_count || trace->locals[array].count == 0) {
        plot->message = "The kernel has no local memory to show.";
        return plot;
    }
    const size_t known = MIN(phases, trace->phase_count);
    kiln_local_view *view = view_of(plot, trace, array, known);
    plot->diagram = &view->diagram;
    plot->title =
        kiln_plot_text(plot, "Local array %s %s", view->name, name_moment(plot, trace, known));
    plot->subtitle = kiln_local_describe(plot, view, trace);
    if (phases > known && trace->phases_left_out)
        kiln_plot_add_note(plot, "Later barriers were not recorded.");
    if (view->count < trace->locals[array].count)
        kiln_plot_add_note(plot, "Only its first %s cells are shown.",
                           kiln_format_count(view->count).text);
    return plot;
}

#include "gui/inside/transcript.h"

#include "workbench/bundle/snapshot.h"
#include "workbench/inside/words.h"

/* Takes `grid`. */
static void append_grid(GString *text, kiln_grid *grid)
{
    for (guint row = !grid->has_header; row < kiln_grid_rows(grid); row++)
        for (guint column = 0; column < kiln_grid_columns(grid); column++)
            g_string_append_printf(text, "%s%c", kiln_grid_cell(grid, row, column),
                                   column + 1 < kiln_grid_columns(grid) ? '\t' : '\n');
    g_string_append_c(text, '\n');
    kiln_grid_free(grid);
}

static void append_costs(GString *text, const kiln_costs *costs)
{
    g_autofree char *model = kiln_costs_describe_model(costs);
    g_string_append_printf(text, "Model: %s\n\n", model);
    append_grid(text, kiln_costs_access_grid(costs));
    append_grid(text, kiln_costs_line_grid(costs));
    append_grid(text, kiln_costs_total_grid(costs));
    for (size_t i = 0; i < costs->finding_count; i++)
        g_string_append_printf(text, "%s %s\n", costs->findings[i].text, costs->findings[i].remedy);
}

static void append_step(GString *text, const kiln_result *result, const kiln_trace_step *step)
{
    g_autofree char *code = kiln_result_source_line(result, step->file, step->line);
    g_autofree char *changes = kiln_trace_describe_changes(step);
    g_string_append_printf(text, "%zu\t%s\t%s", step->line, code ? g_strstrip(code) : "", changes);
    for (size_t i = 0; i < step->access_count; i++) {
        g_autofree char *access =
            kiln_traced_access_describe(kiln_result_trace(result), &step->accesses[i]);
        g_string_append_printf(text, "\t%s", access);
    }
    g_string_append_c(text, '\n');
}

char *kiln_transcript_of(const kiln_result *result)
{
    const kiln_trace *trace = kiln_result_trace(result);
    GString *text = g_string_new(NULL);
    g_string_printf(text, "%s\n", result->message);
    if (kiln_result_costs(result))
        append_costs(text, kiln_result_costs(result));
    for (size_t i = 0; trace && i < trace->step_count; i++)
        append_step(text, result, &trace->steps[i]);
    return g_string_free(text, FALSE);
}

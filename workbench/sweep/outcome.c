#include "workbench/sweep/outcome.h"

#include "base/error.h"
#include "workbench/result/runs.h"

static void free_line(void *data)
{
    kiln_sweep_line *line = data;
    kiln_experiment_free(line->experiment);
    g_ptr_array_unref(line->results);
    g_free(line);
}

kiln_sweep *kiln_sweep_new(GArray *sizes)
{
    const kiln_sweep sweep = {sizes, g_ptr_array_new_with_free_func(free_line),
                              .notes = g_ptr_array_new_with_free_func(g_free)};
    return g_memdup2(&sweep, sizeof sweep);
}

void kiln_sweep_free(kiln_sweep *sweep)
{
    if (!sweep)
        return;
    g_array_unref(sweep->sizes);
    g_ptr_array_unref(sweep->lines);
    g_ptr_array_unref(sweep->notes);
    g_free(sweep);
}

kiln_sweep_line *kiln_sweep_add_line(kiln_sweep *sweep, kiln_experiment *experiment)
{
    kiln_sweep_line *line = g_new(kiln_sweep_line, 1);
    *line = (kiln_sweep_line){experiment, kiln_results_new()};
    g_ptr_array_add(sweep->lines, line);
    return line;
}

GPtrArray *kiln_sweep_results(const kiln_sweep *sweep)
{
    GPtrArray *results = g_ptr_array_new();
    for (guint i = 0; i < sweep->lines->len; i++)
        g_ptr_array_extend(results, ((kiln_sweep_line *)sweep->lines->pdata[i])->results, NULL,
                           NULL);
    return results;
}

kiln_result *kiln_sweep_line_example(const kiln_sweep_line *line)
{
    kiln_result *best = line->results->pdata[0];
    for (guint i = 1; i < line->results->len && !kiln_result_is_timed(best); i++) {
        kiln_result *result = line->results->pdata[i];
        if (kiln_status_has_ended(result->status) && result->status < best->status)
            best = result;
    }
    return best;
}

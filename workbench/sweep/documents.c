#include "workbench/sweep/documents.h"

#include "workbench/format.h"
#include "workbench/result_json.h"
#include "workbench/runs.h"
#include "workbench/sweep/crossover.h"

#include <math.h>

static void add_row(grid *table, const kiln_sweep *sweep, const kiln_sweep_line *line, guint index)
{
    const kiln_result *result = line->results->pdata[index];
    const bool is_timed = kiln_result_is_timed(result);
    grid_add(table, kiln_format_count(kiln_sweep_size(sweep, index)).text);
    grid_add(table, kiln_status_title(result->status));
    const double times[] = {result->time_ns.upload, kiln_result_launches_ns(result),
                            result->time_ns.download, kiln_round_trip_ns(result),
                            kiln_sweep_host_ns(sweep, index)};
    for (size_t i = 0; i < G_N_ELEMENTS(times); i++)
        grid_add(table, kiln_format_duration(is_timed ? times[i] : NAN).text);
    const double speedup = kiln_sweep_speedup(sweep, line, index);
    g_autofree char *factor =
        g_strconcat(kiln_format_figure(speedup).text, isnan(speedup) ? "" : "×", NULL);
    grid_add(table, factor);
    grid_add(table, kiln_format_figure(result->gb_per_s).text);
    grid_add(table, kiln_format_figure(result->gflop_per_s).text);
    if (!is_timed)
        grid_mark_fault(table);
}

grid *kiln_sweep_table(const kiln_sweep *sweep, const kiln_sweep_line *line)
{
    static const char *const titles[] = {"Size",     "Status", "Upload",   "Kernel", "Download",
                                         "Together", "Host",   "Speed-up", "GB/s",   "GFLOP/s"};
    grid *table = grid_new();
    for (size_t i = 0; i < G_N_ELEMENTS(titles); i++)
        grid_add_column(table, titles[i], i != 1);
    for (guint i = 0; i < line->results->len; i++)
        add_row(table, sweep, line, i);
    return table;
}

static JsonNode *size_node(size_t size)
{
    return kiln_json_measure(size ? (double)size : NAN);
}

static JsonObject *line_object(const kiln_sweep *sweep, const kiln_sweep_line *line)
{
    const kiln_result *first = kiln_sweep_line_example(line);
    const kiln_crossover crossover = kiln_sweep_crossover(sweep, line);
    g_autofree char *message = kiln_crossover_describe(sweep, line);
    JsonObject *object = json_object_new();
    json_object_set_member(object, "variant", kiln_json_text(first->variant));
    json_object_set_member(object, "device_id", kiln_json_text(first->device.id));
    json_object_set_member(object, "wins_from", size_node(crossover.wins_from));
    json_object_set_member(object, "last_loss", size_node(crossover.last_loss));
    json_object_set_member(object, "message", kiln_json_text(message));
    return object;
}

char *kiln_sweep_to_json(const kiln_sweep *sweep)
{
    JsonArray *results = json_array_new(), *sizes = json_array_new(), *hosts = json_array_new(),
              *crossovers = json_array_new(), *notes = json_array_new();
    g_autoptr(GPtrArray) all = kiln_sweep_results(sweep);
    for (guint i = 0; i < all->len; i++)
        json_array_add_object_element(results, kiln_result_to_object(all->pdata[i]));
    for (guint i = 0; i < sweep->sizes->len; i++) {
        json_array_add_element(sizes, size_node(kiln_sweep_size(sweep, i)));
        json_array_add_element(hosts, kiln_json_measure(kiln_sweep_host_ns(sweep, i)));
    }
    for (guint i = 0; i < sweep->lines->len; i++)
        json_array_add_object_element(crossovers, line_object(sweep, sweep->lines->pdata[i]));
    for (guint i = 0; i < sweep->notes->len; i++)
        json_array_add_element(notes, kiln_json_text(sweep->notes->pdata[i]));
    JsonObject *content = json_object_new();
    json_object_set_array_member(content, "results", results);
    json_object_set_array_member(content, "sizes", sizes);
    json_object_set_array_member(content, "host_ns", hosts);
    json_object_set_array_member(content, "crossovers", crossovers);
    json_object_set_array_member(content, "notes", notes);
    return kiln_json_document(content);
}

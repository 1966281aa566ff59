#include "workbench/sweep/documents.h"

#include "workbench/result/format.h"
#include "workbench/result/json.h"
#include "workbench/result/runs.h"
#include "workbench/sweep/crossover.h"

#include <math.h>

typedef enum {
    UPLOAD,
    KERNEL,
    DOWNLOAD,
    TOGETHER,
    HOST,
    SPEEDUP,
    BANDWIDTH,
    ARITHMETIC,
    FIGURE_COUNT,
} figure;

static double figure_at(const kiln_sweep *sweep, const kiln_sweep_line *line, guint index,
                        figure which)
{
    const kiln_result *result = line->results->pdata[index];
    if (!kiln_result_is_timed(result))
        return NAN;
    switch (which) {
    case UPLOAD: return result->time_ns.upload;
    case KERNEL: return kiln_result_launches_ns(result);
    case DOWNLOAD: return result->time_ns.download;
    case TOGETHER: return kiln_round_trip_ns(result);
    case HOST: return kiln_sweep_host_ns(sweep, index);
    case SPEEDUP: return kiln_sweep_speedup(sweep, line, index);
    case BANDWIDTH: return result->gb_per_s;
    default: return result->gflop_per_s;
    }
}

static void add_figure(kiln_grid *table, figure which, double number)
{
    kiln_label text = which < SPEEDUP ? kiln_format_duration(number) : kiln_format_figure(number);
    g_strlcat(text.text, which == SPEEDUP && !isnan(number) ? "×" : "", sizeof text.text);
    kiln_grid_add(table, text.text);
}

kiln_grid *kiln_sweep_table(const kiln_sweep *sweep, const kiln_sweep_line *line)
{
    static const char *const titles[FIGURE_COUNT] = {"Upload", "Kernel",   "Download", "Together",
                                                     "Host",   "Speed-up", "GB/s",     "GFLOP/s"};
    kiln_grid *table = kiln_grid_new();
    kiln_grid_add_column(table, "Size", true);
    kiln_grid_add_column(table, "Status", false);
    bool is_known[FIGURE_COUNT] = {0};
    for (figure which = 0; which < FIGURE_COUNT; which++) {
        for (guint i = 0; i < line->results->len; i++)
            is_known[which] |= !isnan(figure_at(sweep, line, i, which));
        if (is_known[which])
            kiln_grid_add_column(table, titles[which], true);
    }
    for (guint i = 0; i < line->results->len; i++) {
        const kiln_result *result = line->results->pdata[i];
        kiln_grid_add(table, kiln_format_count(kiln_sweep_size(sweep, i)).text);
        kiln_grid_add(table, kiln_status_title(result->status));
        for (figure which = 0; which < FIGURE_COUNT; which++)
            if (is_known[which])
                add_figure(table, which, figure_at(sweep, line, i, which));
        if (!kiln_result_is_timed(result))
            kiln_grid_mark_fault(table);
    }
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
              *crossovers = json_array_new();
    g_autoptr(GPtrArray) all = kiln_sweep_results(sweep);
    for (guint i = 0; i < all->len; i++)
        json_array_add_object_element(results, kiln_result_to_object(all->pdata[i]));
    for (guint i = 0; i < sweep->sizes->len; i++) {
        json_array_add_element(sizes, size_node(kiln_sweep_size(sweep, i)));
        json_array_add_element(hosts, kiln_json_measure(kiln_sweep_host_ns(sweep, i)));
    }
    for (guint i = 0; i < sweep->lines->len; i++)
        json_array_add_object_element(crossovers, line_object(sweep, sweep->lines->pdata[i]));
    JsonObject *content = json_object_new();
    json_object_set_array_member(content, "results", results);
    json_object_set_array_member(content, "sizes", sizes);
    json_object_set_array_member(content, "host_ns", hosts);
    json_object_set_array_member(content, "crossovers", crossovers);
    json_object_set_member(content, "notes",
                           kiln_json_texts((char *const *)sweep->notes->pdata, sweep->notes->len));
    return kiln_json_document(content);
}

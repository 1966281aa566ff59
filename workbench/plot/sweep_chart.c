/* A sweep as a line for each variant and device, beside the host's. */
#include "base/size.h"
#include "workbench/plot/charts.h"
#include "workbench/plot/run_names.h"
#include "workbench/result/format.h"
#include "workbench/result/runs.h"
#include "workbench/sweep/crossover.h"

#include <math.h>

#define ROOM_BESIDE 0.03
#define MOST_DETAILED_LINES 2 /* more would be lost among their dashes and rules */

typedef struct {
    kiln_plot *plot;
    const kiln_sweep *sweep;
    kiln_sweep_measure measure;
    kiln_run_names names;
} sweep_chart;

static const kiln_sweep_line *line_at(const kiln_sweep *sweep, guint index)
{
    return sweep->lines->pdata[index];
}

static kiln_plot_axis throughput_axis(const kiln_result *example)
{
    if (kiln_result_is_mostly_arithmetic(example))
        return (kiln_plot_axis){"Arithmetic rate", .unit = KILN_UNIT_GFLOP_PER_S};
    return isnan(example->gb_per_s)
               ? (kiln_plot_axis){"Work-items per second", .unit = KILN_UNIT_COUNT}
               : (kiln_plot_axis){"Bandwidth", .unit = KILN_UNIT_GB_PER_S};
}

/* Where the run's work would lie if all its launches took `ns`. */
static double height_of(const sweep_chart *chart, const kiln_result *result, double ns)
{
    if (!kiln_result_is_timed(result))
        return NAN;
    const double kernel = result->time_ns.kernel, launch = ns / (double)MAX(result->launches, 1);
    switch (chart->plot->y.unit) {
    case KILN_UNIT_GFLOP_PER_S: return result->gflop_per_s * kernel / launch;
    case KILN_UNIT_GB_PER_S: return result->gb_per_s * kernel / launch;
    case KILN_UNIT_COUNT: return (double)kiln_shape_volume(result->range.global) * 1e9 / launch;
    default: return ns;
    }
}

static kiln_datum point_at(const sweep_chart *chart, const char *name, guint index, double y)
{
    const size_t size = kiln_sweep_size(chart->sweep, index);
    return (kiln_datum){(double)size, y,
                        .hover = kiln_plot_text(chart->plot, "%s\nn = %s\n%s", name,
                                                kiln_format_count(size).text,
                                                kiln_unit_format(chart->plot->y.unit, y).text)};
}

static void add_host(const sweep_chart *chart)
{
    const kiln_sweep *sweep = chart->sweep;
    kiln_series *host =
        kiln_plot_add_series(chart->plot, (kiln_series){KILN_SERIES_LINE, NULL, KILN_COLOUR_NEUTRAL,
                                                        .dash = KILN_DASH_DASHED});
    for (guint i = 0; i < sweep->sizes->len; i++) {
        double y = NAN;
        for (guint k = 0; k < sweep->lines->len && isnan(y); k++)
            if (i < line_at(sweep, k)->results->len)
                y = height_of(chart, line_at(sweep, k)->results->pdata[i],
                              kiln_sweep_host_ns(sweep, i));
        if (isnan(y))
            continue;
        host->name = "Host, one core";
        kiln_series_add(host, point_at(chart, host->name, i, y));
    }
    if (host->data->len == 1)
        host->marker = KILN_MARKER_WEDGE;
}

static double median_launches_ns(const kiln_result *result)
{
    return result->time_ns.kernel * (double)MAX(result->launches, 1);
}

static kiln_series *add_curve(const sweep_chart *chart, const kiln_sweep_line *line,
                              kiln_series style, double (*time_of)(const kiln_result *))
{
    kiln_series *curve = kiln_plot_add_series(chart->plot, style);
    for (guint i = 0; i < line->results->len; i++) {
        const kiln_result *result = line->results->pdata[i];
        kiln_series_add(curve,
                        point_at(chart, style.name, i, height_of(chart, result, time_of(result))));
    }
    return curve;
}

static bool transfers_matter(const kiln_sweep_line *line)
{
    for (guint i = 0; i < line->results->len; i++) {
        const kiln_result *result = line->results->pdata[i];
        if (kiln_result_is_timed(result) &&
            kiln_round_trip_ns(result) > 1.5 * kiln_result_launches_ns(result))
            return true;
    }
    return false;
}

static void mark_crossover(const sweep_chart *chart, const kiln_sweep_line *line,
                           kiln_series *curve)
{
    const kiln_crossover crossover = kiln_sweep_crossover(chart->sweep, line);
    for (guint i = 0; crossover.kind == KILN_CROSSOVER_FOUND && i < curve->data->len; i++) {
        kiln_datum *point = kiln_series_datum(curve, i);
        if (kiln_sweep_size(chart->sweep, i) != crossover.wins_from)
            continue;
        point->marked = true;
        if (chart->sweep->lines->len <= MOST_DETAILED_LINES)
            point->label = kiln_plot_text(chart->plot, "wins from %s",
                                          kiln_format_count(crossover.wins_from).text);
    }
}

static void add_line(const sweep_chart *chart, guint index)
{
    const kiln_sweep_line *line = line_at(chart->sweep, index);
    const bool is_alone = chart->sweep->lines->len == 1;
    const char *name = is_alone ? "Device" : chart->names.each->pdata[index];
    kiln_series style = {KILN_SERIES_LINE, name, index, .marker = kiln_marker_nth(index)};
    if (chart->measure != KILN_SWEEP_TIME) {
        add_curve(chart, line, style, median_launches_ns);
        return;
    }
    mark_crossover(chart, line, add_curve(chart, line, style, kiln_round_trip_ns));
    style = (kiln_series){KILN_SERIES_LINE, kiln_plot_text(chart->plot, "%s, kernel alone", name),
                          index, .dash = KILN_DASH_DOTTED};
    if (chart->sweep->lines->len <= MOST_DETAILED_LINES && transfers_matter(line))
        add_curve(chart, line, style, kiln_result_launches_ns);
}

static void add_failures(const sweep_chart *chart)
{
    const kiln_sweep *sweep = chart->sweep;
    kiln_series *failures =
        kiln_plot_add_series(chart->plot, (kiln_series){KILN_SERIES_RULES, NULL, KILN_COLOUR_FAULT,
                                                        .dash = KILN_DASH_DOTTED});
    for (guint k = 0; k < sweep->lines->len; k++) {
        for (guint i = 0; i < line_at(sweep, k)->results->len; i++) {
            const kiln_result *result = line_at(sweep, k)->results->pdata[i];
            if (kiln_result_is_timed(result) || result->status == KILN_CANCELLED)
                continue;
            const char *status = kiln_status_title(result->status);
            const bool is_alike = !failures->name || g_str_has_prefix(failures->name, status);
            failures->name =
                kiln_plot_text(chart->plot, "%s, so not plotted", is_alike ? status : "Failed");
            const char *hover = kiln_plot_text(
                chart->plot, "%s at n = %s\n%s: %s", (const char *)chart->names.each->pdata[k],
                kiln_format_count(kiln_sweep_size(sweep, i)).text, status, result->message);
            kiln_series_add(failures,
                            (kiln_datum){(double)kiln_sweep_size(sweep, i), .hover = hover});
        }
    }
}

static void note_crossovers(const sweep_chart *chart)
{
    const kiln_sweep *sweep = chart->sweep;
    if (sweep->lines->len == 1) {
        g_autofree char *sentence = kiln_crossover_describe(sweep, line_at(sweep, 0));
        kiln_plot_add_note(chart->plot, "%s", sentence);
        return;
    }
    g_autoptr(GString) ringed = g_string_new(NULL);
    g_autoptr(GString) always = g_string_new(NULL);
    bool has_host = false;
    for (guint i = 0; i < sweep->lines->len; i++) {
        const kiln_crossover found = kiln_sweep_crossover(sweep, line_at(sweep, i));
        const char *name = chart->names.each->pdata[i];
        has_host |= found.kind != KILN_CROSSOVER_UNKNOWN;
        if (found.kind == KILN_CROSSOVER_FOUND)
            g_string_append_printf(ringed, "%s%s at n = %s", ringed->len ? "; " : "", name,
                                   kiln_format_count(found.wins_from).text);
        else if (found.kind == KILN_CROSSOVER_ALWAYS)
            g_string_append_printf(always, "%s%s", always->len ? "; " : "", name);
    }
    if (ringed->len)
        kiln_plot_add_note(chart->plot, "A ring marks where one starts to beat the host: %s.",
                           ringed->str);
    if (always->len)
        kiln_plot_add_note(chart->plot, "Ahead of the host at every size: %s.", always->str);
    if (has_host && !ringed->len && !always->len)
        kiln_plot_add_note(chart->plot, "None beats the host at the largest size timed.");
}

static bool is_doubling(const kiln_sweep *sweep)
{
    for (guint i = 0; i + 1 < sweep->sizes->len; i++)
        if (kiln_sweep_size(sweep, i) & (kiln_sweep_size(sweep, i) - 1))
            return false;
    return sweep->sizes->len > 2;
}

static void set_axes(const sweep_chart *chart, const kiln_result *example)
{
    const kiln_sweep *sweep = chart->sweep;
    /* All the sizes, so that the axis stands still while the sweep runs. */
    const kiln_interval sizes = {(double)kiln_sweep_size(sweep, 0),
                                 (double)kiln_sweep_size(sweep, sweep->sizes->len - 1)};
    const bool doubles = is_doubling(sweep);
    const kiln_scale_kind kind =
        doubles || sizes.high > 10 * sizes.low ? KILN_SCALE_LOG : KILN_SCALE_LINEAR;
    chart->plot->x =
        (kiln_plot_axis){"Size (n)", kind, doubles ? KILN_UNIT_POWER_OF_TWO : KILN_UNIT_COUNT,
                         .range = kiln_scale_fit(kind, KILN_UNIT_COUNT, sizes, ROOM_BESIDE).range};
    chart->plot->y = chart->measure == KILN_SWEEP_THROUGHPUT
                         ? throughput_axis(example)
                         : (kiln_plot_axis){"Time", kind, .unit = KILN_UNIT_NS};
    chart->plot->y.from_zero = true;
}

kiln_plot *kiln_chart_sweep(const kiln_sweep *sweep, kiln_sweep_measure measure)
{
    static const char *const subjects[] = {
        [KILN_SWEEP_TIME] = "time against size, transfers included",
        [KILN_SWEEP_KERNEL] = "kernel time against size, without transfers",
        [KILN_SWEEP_THROUGHPUT] = "throughput against size, without transfers",
    };
    g_autoptr(GPtrArray) examples = g_ptr_array_new();
    const kiln_result *timed = NULL;
    for (guint i = 0; i < sweep->lines->len; i++) {
        g_ptr_array_add(examples, kiln_sweep_line_example(line_at(sweep, i)));
        const GPtrArray *results = line_at(sweep, i)->results;
        for (guint k = 0; k < results->len; k++)
            timed = kiln_result_is_timed(results->pdata[k]) ? results->pdata[k] : timed;
    }
    kiln_plot *plot = kiln_plot_new();
    g_auto(kiln_run_names) names = kiln_name_lines(plot, examples);
    kiln_plot_set_heading(plot, &names, subjects[measure]);
    if (!timed) {
        plot->message = "No size has a time to show.";
        return plot;
    }
    const sweep_chart chart = {plot, sweep, measure, names};
    set_axes(&chart, timed);
    add_host(&chart);
    for (guint i = 0; i < sweep->lines->len; i++)
        add_line(&chart, i);
    add_failures(&chart);
    if (measure == KILN_SWEEP_TIME)
        note_crossovers(&chart);
    return plot;
}

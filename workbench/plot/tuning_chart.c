/* A tuning as a curve along one setting, or as a heat map over the two that matter most. */
#include "workbench/plot/charts.h"
#include "workbench/plot/run_names.h"
#include "workbench/result/format.h"
#include "workbench/tune/describe.h"

#include <math.h>

#define NO_AXIS KILN_MAX_AXES

static double time_of(const kiln_candidate *candidate)
{
    return candidate && kiln_candidate_is_ranked(candidate) ? kiln_ranked_ns(candidate->result)
                                                            : NAN;
}

/* A failure stands for its place only while nothing there has run well. */
static void keep_better(const kiln_candidate **best, const kiln_candidate *candidate)
{
    if (!*best || (isnan(time_of(*best)) && !isnan(time_of(candidate))))
        *best = candidate;
}

/* The best candidate at each value of an axis, or NULL. The candidates come best first. */
static const kiln_candidate **best_along(const kiln_tuning *tuning, size_t axis)
{
    const kiln_candidate **best = g_new0(const kiln_candidate *, tuning->space.axes[axis].count);
    for (guint i = 0; i < tuning->candidates->len; i++) {
        const kiln_candidate *candidate = tuning->candidates->pdata[i];
        if (candidate->point.at[axis] != KILN_OFF_AXIS)
            keep_better(&best[candidate->point.at[axis]], candidate);
    }
    return best;
}

/* The slowest of those over the fastest; 0 when fewer than two values were tried. */
static double influence(const kiln_tuning *tuning, size_t axis)
{
    g_autofree const kiln_candidate **best = best_along(tuning, axis);
    kiln_interval times = kiln_interval_empty();
    size_t tried = 0;
    for (size_t i = 0; i < tuning->space.axes[axis].count; i++) {
        tried += best[i] != NULL;
        kiln_interval_include(&times, time_of(best[i]));
    }
    return tried < 2 ? 0 : fmax(times.high / fmax(times.low, 1), 1);
}

typedef struct {
    size_t first, second; /* by influence; NO_AXIS for none */
    size_t varied;
} axis_choice;

static axis_choice choose_axes(const kiln_tuning *tuning)
{
    axis_choice choice = {NO_AXIS, NO_AXIS, 0};
    double weights[NO_AXIS + 1] = {0};
    for (size_t axis = 0; axis < tuning->space.axis_count; axis++) {
        weights[axis] = influence(tuning, axis);
        choice.varied += weights[axis] > 0;
        if (weights[axis] > weights[choice.first]) {
            choice.second = choice.first;
            choice.first = axis;
        } else if (weights[axis] > weights[choice.second]) {
            choice.second = axis;
        }
    }
    return choice;
}

static const char *axis_title(kiln_plot *plot, const kiln_space *space, size_t axis)
{
    static const char *const sides[] = {"width", "height", "depth"};
    if (axis < space->define_count)
        return kiln_plot_text(plot, "%s", space->axes[axis].name);
    return kiln_plot_text(
        plot, "Work-group %s",
        space->axis_count - space->define_count == 1 ? "size" : sides[axis - space->define_count]);
}

/* Gives each value that was tried a category, and the place of every value. */
static double *lay_along(kiln_plot *plot, kiln_plot_axis *shown, const kiln_tuning *tuning,
                         size_t axis)
{
    const kiln_axis *values = &tuning->space.axes[axis];
    g_autofree const kiln_candidate **best = best_along(tuning, axis);
    double *places = g_new(double, values->count);
    shown->label = axis_title(plot, &tuning->space, axis);
    for (size_t i = 0; i < values->count; i++)
        places[i] = best[i] ? kiln_plot_add_category(plot, shown, values->values[i]) : NAN;
    return places;
}

static kiln_datum describe(kiln_plot *plot, const kiln_tuning *tuning,
                           const kiln_candidate *candidate)
{
    g_autofree char *settings = kiln_settings_text(candidate->settings);
    const char *name = *settings ? settings : "Untuned";
    const kiln_result *result = candidate->result;
    if (isnan(time_of(candidate)))
        return (kiln_datum){.value = NAN,
                            .label = kiln_status_title(result->status),
                            .hover =
                                kiln_plot_text(plot, "%s\n%s: %s", name,
                                               kiln_status_title(result->status), result->message)};
    const char *time = kiln_plot_text(plot, "%s", kiln_format_duration(time_of(candidate)).text);
    return (kiln_datum){
        .value = time_of(candidate),
        .label = time,
        .hover = kiln_plot_text(plot, "%s\n%s\n%s× as fast as untuned", name, time,
                                kiln_format_figure(kiln_candidate_speedup(tuning, candidate)).text),
        .marked = candidate == tuning->winner,
    };
}

static void add_untuned_rule(kiln_plot *plot, const kiln_tuning *tuning)
{
    const double time = time_of(tuning->untuned);
    if (isnan(time))
        return;
    const char *name = kiln_plot_text(plot, "Untuned: %s", kiln_format_duration(time).text);
    kiln_series_add(
        kiln_plot_add_series(plot, (kiln_series){KILN_SERIES_RULES, name, KILN_COLOUR_NEUTRAL,
                                                 .dash = KILN_DASH_DASHED}),
        (kiln_datum){.x = NAN, .y = time, .hover = name});
}

static bool spans_decades(const kiln_tuning *tuning)
{
    kiln_interval times = kiln_interval_empty();
    for (guint i = 0; i < tuning->candidates->len; i++)
        kiln_interval_include(&times, time_of(tuning->candidates->pdata[i]));
    return times.low > 0 && times.high > 10 * times.low;
}

static kiln_plot_axis time_axis(const kiln_tuning *tuning)
{
    return (kiln_plot_axis){"Kernel time",
                            spans_decades(tuning) ? KILN_SCALE_LOG : KILN_SCALE_LINEAR,
                            .unit = KILN_UNIT_NS};
}

static void draw_curve(kiln_plot *plot, const kiln_tuning *tuning, size_t axis)
{
    g_autofree double *places = lay_along(plot, &plot->x, tuning, axis);
    g_autofree const kiln_candidate **best = best_along(tuning, axis);
    plot->y = time_axis(tuning);
    plot->y.from_zero = true;
    add_untuned_rule(plot, tuning);
    kiln_series *curve = kiln_plot_add_series(
        plot, (kiln_series){KILN_SERIES_LINE, "Candidates", .marker = KILN_MARKER_CIRCLE});
    kiln_series *failures =
        kiln_plot_add_series(plot, (kiln_series){KILN_SERIES_RULES, .colour = KILN_COLOUR_FAULT,
                                                 .dash = KILN_DASH_DOTTED});
    for (size_t i = 0; i < tuning->space.axes[axis].count; i++) {
        if (!best[i])
            continue;
        kiln_datum datum = describe(plot, tuning, best[i]);
        datum.x = places[i];
        datum.y = datum.value;
        if (isnan(datum.y)) {
            failures->name = "Failed";
            kiln_series_add(failures, datum);
        }
        datum.label = datum.marked ? datum.label : NULL;
        kiln_series_add(curve, datum);
    }
}

static void draw_heat_map(kiln_plot *plot, const kiln_tuning *tuning, size_t across, size_t down)
{
    g_autofree double *columns = lay_along(plot, &plot->x, tuning, across);
    g_autofree double *rows = lay_along(plot, &plot->y, tuning, down);
    plot->colour = time_axis(tuning);
    plot->colour.reversed = true;
    const size_t width = tuning->space.axes[across].count;
    const size_t cell_count = width * tuning->space.axes[down].count;
    g_autofree const kiln_candidate **best = g_new0(const kiln_candidate *, cell_count);
    for (guint i = 0; i < tuning->candidates->len; i++) {
        const kiln_candidate *candidate = tuning->candidates->pdata[i];
        const size_t *at = candidate->point.at;
        if (at[across] != KILN_OFF_AXIS && at[down] != KILN_OFF_AXIS)
            keep_better(&best[at[down] * width + at[across]], candidate);
    }
    kiln_series *cells = kiln_plot_add_series(plot, (kiln_series){.kind = KILN_SERIES_CELLS});
    bool has_failure = false;
    for (size_t i = 0; i < cell_count; i++) {
        if (!best[i])
            continue;
        kiln_datum cell = describe(plot, tuning, best[i]);
        cell.x = columns[i % width];
        cell.y = rows[i / width];
        has_failure |= isnan(cell.value);
        kiln_series_add(cells, cell);
    }
    if (has_failure)
        kiln_plot_add_note(plot, "Grey cells failed.");
    if (cells->data->len < plot->x.categories->len * plot->y.categories->len)
        kiln_plot_add_note(plot, "Empty cells were not tried.");
}

static void set_heading(kiln_plot *plot, const kiln_tuning *tuning)
{
    g_autoptr(GPtrArray) results = g_ptr_array_new();
    if (tuning->candidates->len)
        g_ptr_array_add(results, ((const kiln_candidate *)tuning->candidates->pdata[0])->result);
    g_auto(kiln_run_names) names = kiln_name_runs(plot, results, NULL);
    kiln_plot_set_heading(plot, &names, "tuning");
    if (!tuning->winner)
        return;
    g_autofree char *headline = kiln_tuning_headline(tuning);
    kiln_plot_add_note(plot, "%s.", headline);
}

kiln_plot *kiln_chart_tuning(const kiln_tuning *tuning)
{
    kiln_plot *plot = kiln_plot_new();
    set_heading(plot, tuning);
    const axis_choice axes = choose_axes(tuning);
    if (axes.varied == 0 || isnan(time_of(tuning->candidates->pdata[0]))) {
        plot->message = axes.varied ? "No candidate ran well, so there is no time to show."
                                    : "A plot needs at least two candidates.";
        return plot;
    }
    if (tuning->winner)
        kiln_plot_add_note(plot, "The winner is %s.", axes.varied == 1 ? "ringed" : "framed");
    if (tuning->candidates->len > 1 &&
        time_of(tuning->candidates->pdata[1]) < time_of(tuning->winner))
        kiln_plot_add_note(plot, "Lower times were not confirmed, and may be luck.");
    if (axes.varied == 1)
        draw_curve(plot, tuning, axes.first);
    else
        draw_heat_map(plot, tuning, MIN(axes.first, axes.second), MAX(axes.first, axes.second));
    if (axes.varied > 2)
        kiln_plot_add_note(plot,
                           "These two of %zu settings mattered most; each cell is the best "
                           "over the others.",
                           axes.varied);
    return plot;
}

#include "workbench/plot/array_charts.h"

#include <math.h>

enum {
    MOST_DOTTED = 64, /* a line of more values has no dots */
    MOST_MARKS = 96,  /* of one flaw, across a line */
};

#define LONE_COLUMN_SHARE 0.2 /* of the plot's width, when all values are the same */
#define LANE_SHARE 0.08       /* of the range of values, between a line and each row of marks */

static const struct {
    kiln_flaw flaw;
    const char *name;
    size_t colour;
    kiln_marker marker;
} flaw_styles[] = {
    {KILN_FLAW_WRONG, "Mismatch", KILN_COLOUR_FAULT, KILN_MARKER_CROSS},
    {KILN_FLAW_UNWRITTEN, "Never written", KILN_COLOUR_NEUTRAL, KILN_MARKER_SQUARE},
    {KILN_FLAW_NOT_FINITE, "NaN or infinite", 1, KILN_MARKER_DIAMOND},
};

static kiln_label format_value(const kiln_digest *digest, double value)
{
    const bool is_short = digest->scalar == KILN_FLOAT || digest->scalar == KILN_HALF;
    kiln_label label;
    kiln_print(label.text, sizeof label.text, "%.*g", is_short ? 7 : 15, value);
    return label;
}

static kiln_stretch cell_stretch(kiln_stretch whole, size_t step, size_t cell)
{
    return (kiln_stretch){whole.first + cell * step, MIN(step, whole.count - cell * step)};
}

static kiln_interval edges_of(kiln_stretch stretch)
{
    return (kiln_interval){(double)stretch.first - 0.5,
                           (double)(stretch.first + stretch.count) - 0.5};
}

static void append_stretch(GString *text, const char *one, const char *several,
                           kiln_stretch stretch)
{
    g_string_append_printf(text, "%s %s", stretch.count > 1 ? several : one,
                           kiln_format_count(stretch.first).text);
    if (stretch.count > 1)
        g_string_append_printf(text, " to %s",
                               kiln_format_count(stretch.first + stretch.count - 1).text);
}

static void append_range(GString *text, const kiln_digest *digest, double low, double high)
{
    g_string_append(text, format_value(digest, low).text);
    if (high > low)
        g_string_append_printf(text, " to %s", format_value(digest, high).text);
}

static double bin_start(const kiln_digest *digest, size_t bin)
{
    return (digest->first_bin + (double)bin) * digest->bin_width;
}

static void describe_bin(GString *text, const kiln_digest *digest, size_t bin)
{
    const size_t count = (size_t)digest->numbers[2 * bin];
    const size_t wrong = (size_t)digest->numbers[2 * bin + 1];
    const double low = bin_start(digest, bin), next = bin_start(digest, bin + 1);
    if (digest->lowest == digest->highest && count > 0)
        append_range(text, digest, digest->lowest, digest->lowest);
    else if (kiln_scalar_is_real(digest->scalar))
        g_string_append_printf(text, "%s to under %s", format_value(digest, low).text,
                               format_value(digest, next).text);
    else
        append_range(text, digest, low, next - 1);
    g_string_append_printf(text, "\n%s value%s", kiln_format_count(count).text, kiln_plural(count));
    if (wrong)
        g_string_append_printf(text, ", %s wrong", kiln_format_count(wrong).text);
}

static void describe_indices(GString *text, const kiln_digest *digest, size_t cell)
{
    const double *numbers = digest->numbers + 2 * cell;
    append_stretch(text, "Index", "Indices", cell_stretch(digest->x, digest->step, cell));
    if (isnan(numbers[0]))
        return;
    g_string_append(text, numbers[0] < numbers[1] ? "\nValues " : "\nValue ");
    append_range(text, digest, numbers[0], numbers[1]);
}

static void describe_pixels(GString *text, const kiln_digest *digest, size_t cell)
{
    const double *numbers = digest->numbers + digest->channels * cell;
    append_stretch(text, "Row", "Rows",
                   cell_stretch(digest->y, digest->step, cell / digest->width));
    append_stretch(text, ", column", ", columns",
                   cell_stretch(digest->x, digest->step, cell % digest->width));
    if (digest->channels == 1 && isnan(numbers[0]))
        return;
    g_string_append(text, digest->step > 1 ? "\nMean" : "\nValue");
    for (size_t i = 0; i < digest->channels; i++) {
        g_string_append(text, i ? ", " : " ");
        g_string_append(text, isnan(numbers[i])  ? "none"
                              : digest->step > 1 ? kiln_unit_format(KILN_UNIT_NONE, numbers[i]).text
                                                 : format_value(digest, numbers[i]).text);
    }
}

char *kiln_chart_describe_cell(const kiln_digest *digest, size_t cell)
{
    GString *text = g_string_new(NULL);
    if (digest->form == KILN_DIGEST_HISTOGRAM) {
        describe_bin(text, digest, cell);
        return g_string_free(text, FALSE);
    }
    (digest->form == KILN_DIGEST_LINE ? describe_indices : describe_pixels)(text, digest, cell);
    for (size_t i = 0; i < G_N_ELEMENTS(flaw_styles); i++)
        if (digest->flaws[cell] & flaw_styles[i].flaw)
            g_string_append_printf(text, "\n%s%s", flaw_styles[i].name,
                                   digest->step > 1 ? " among them" : "");
    return g_string_free(text, FALSE);
}

static const char *hover_of(kiln_plot *plot, const kiln_digest *digest, size_t cell)
{
    g_autofree char *text = kiln_chart_describe_cell(digest, cell);
    return kiln_plot_text(plot, "%s", text);
}

static void append_flaws(GString *text, size_t count, const char *what)
{
    if (count)
        g_string_append_printf(text, " · %s %s", kiln_format_count(count).text, what);
}

static const char *summarise(kiln_plot *plot, const kiln_digest *digest)
{
    g_autoptr(GString) text = g_string_new(kiln_scalar_name(digest->scalar));
    const bool is_part = digest->x.count < digest->columns || digest->y.count < digest->rows;
    if (digest->form == KILN_DIGEST_PICTURE) {
        if (digest->channels > 1)
            g_string_append_printf(text, "%zu", digest->channels);
        g_string_append_printf(text, " · %s × %s", kiln_format_count(digest->columns).text,
                               kiln_format_count(digest->rows).text);
    } else {
        g_string_append_printf(text, " · %s value%s", kiln_format_count(digest->columns).text,
                               kiln_plural(digest->columns));
    }
    g_string_append(text, is_part ? " · in view:" : " ·");
    if (isnan(digest->lowest)) {
        g_string_append(text, " no numbers");
    } else {
        g_string_append(text, digest->lowest < digest->highest ? " from " : " all ");
        append_range(text, digest, digest->lowest, digest->highest);
    }
    append_flaws(text, digest->wrong, digest->wrong == 1 ? "mismatch" : "mismatches");
    append_flaws(text, digest->unwritten, "never written");
    append_flaws(text, digest->not_finite, "NaN or infinite");
    return kiln_plot_text(plot, "%s", text->str);
}

static double middle_of(const kiln_digest *digest, size_t cell)
{
    const kiln_interval edges = edges_of(cell_stretch(digest->x, digest->step, cell));
    return (edges.low + edges.high) / 2;
}

/* The height of a row of marks that stand for no one value. */
static double lane_height(const kiln_digest *digest, size_t lane)
{
    if (isnan(digest->lowest))
        return (double)lane; /* see fill_line() */
    const kiln_scale values = kiln_scale_fit(KILN_SCALE_LINEAR, KILN_UNIT_NONE,
                                             (kiln_interval){digest->lowest, digest->highest}, 0);
    return kiln_scale_value(&values, 1 + LANE_SHARE * (double)(lane + 1));
}

/* False when no cell has the flaw. */
static bool mark_flaw(kiln_plot *plot, const kiln_digest *digest, size_t style, size_t lane)
{
    kiln_series *marks = NULL;
    for (size_t cell = 0; cell < digest->width; cell++) {
        if (!(digest->flaws[cell] & flaw_styles[style].flaw))
            continue;
        if (!marks)
            marks = kiln_plot_add_series(plot,
                                         (kiln_series){KILN_SERIES_POINTS, flaw_styles[style].name,
                                                       .colour = flaw_styles[style].colour,
                                                       .marker = flaw_styles[style].marker});
        const double value = digest->step == 1 ? digest->numbers[2 * cell] : NAN;
        kiln_series_add(marks, (kiln_datum){.x = middle_of(digest, cell),
                                            .y = isnan(value) ? lane_height(digest, lane) : value,
                                            .hover = hover_of(plot, digest, cell)});
        cell += isnan(value) ? digest->width / MOST_MARKS : 0;
    }
    return marks != NULL;
}

static void fill_line(kiln_plot *plot, const kiln_digest *digest)
{
    plot->x = (kiln_plot_axis){"Index", .unit = KILN_UNIT_COUNT, .range = edges_of(digest->x)};
    plot->y.label = "Value";
    kiln_series style = {KILN_SERIES_LINE,
                         .marker = digest->width <= MOST_DOTTED ? KILN_MARKER_CIRCLE : 0};
    if (digest->step > 1)
        style = (kiln_series){KILN_SERIES_BAND,
                              .name = kiln_plot_text(plot, "Lowest to highest of every %s values",
                                                     kiln_format_count(digest->step).text)};
    kiln_series *values = kiln_plot_add_series(plot, style);
    for (size_t cell = 0; cell < digest->width; cell++) {
        const double *numbers = digest->numbers + 2 * cell;
        kiln_series_add(values, (kiln_datum){.x = middle_of(digest, cell),
                                             .y = numbers[0],
                                             .low = numbers[0],
                                             .high = numbers[1],
                                             .hover = hover_of(plot, digest, cell)});
    }
    for (size_t i = 0, lane = 0; i < G_N_ELEMENTS(flaw_styles); i++) {
        if (!mark_flaw(plot, digest, i, lane))
            continue;
        lane++;
        if (isnan(digest->lowest)) /* with no numbers, an axis of them would mislead */
            kiln_plot_add_category(plot, &plot->y, flaw_styles[i].name);
    }
}

static void add_columns(kiln_plot *plot, const kiln_digest *digest, kiln_series style,
                        size_t channel)
{
    const double shift = kiln_scalar_is_real(digest->scalar) ? 0 : 0.5; /* to centre on integers */
    kiln_series *columns = kiln_plot_add_series(plot, style);
    for (size_t bin = 0; bin < digest->width; bin++) {
        const kiln_interval edges =
            plot->x.categories ? (kiln_interval){-LONE_COLUMN_SHARE / 2, LONE_COLUMN_SHARE / 2}
                               : (kiln_interval){bin_start(digest, bin) - shift,
                                                 bin_start(digest, bin + 1) - shift};
        if (digest->numbers[2 * bin + channel] > 0)
            kiln_series_add(columns, (kiln_datum){.low = edges.low,
                                                  .high = edges.high,
                                                  .y = digest->numbers[2 * bin + channel],
                                                  .hover = hover_of(plot, digest, bin)});
    }
}

static void fill_histogram(kiln_plot *plot, const kiln_digest *digest)
{
    const bool has_wrong = memchr(digest->flaws, KILN_FLAW_WRONG, digest->width) != NULL;
    plot->x.label = "Value";
    if (digest->lowest == digest->highest)
        kiln_plot_add_category(plot, &plot->x, format_value(digest, digest->lowest).text);
    plot->y = (kiln_plot_axis){"How many", .unit = KILN_UNIT_COUNT, .from_zero = true};
    add_columns(plot, digest,
                (kiln_series){KILN_SERIES_COLUMNS, .name = has_wrong ? "All values" : NULL}, 0);
    if (has_wrong)
        add_columns(plot, digest,
                    (kiln_series){KILN_SERIES_COLUMNS, "Mismatch", .colour = KILN_COLOUR_FAULT}, 1);
}

/* Bytes and reals within 0 to 1 are colours as they are. Anything else is stretched to fit. */
static kiln_scale brightness_scale(kiln_plot *plot, const kiln_digest *digest)
{
    kiln_interval range = {0, digest->scalar == KILN_UCHAR ? UINT8_MAX : 1};
    if (digest->lowest < range.low || digest->highest > range.high) {
        range = (kiln_interval){MIN(digest->lowest, 0), MAX(digest->highest, 0)};
        kiln_plot_add_note(plot, "Red, green and blue run from %s to %s.",
                           format_value(digest, range.low).text,
                           format_value(digest, range.high).text);
    }
    return kiln_scale_fit(KILN_SCALE_LINEAR, KILN_UNIT_NONE, range, 0);
}

/* A fourth component is often no alpha, or was left at zero, and would hide the other three. */
static uint8_t *colours_of(kiln_plot *plot, const kiln_digest *digest)
{
    const size_t cells = digest->width * digest->height;
    const kiln_scale scale = brightness_scale(plot, digest);
    uint8_t *rgba = g_new(uint8_t, 4 * cells);
    bool is_translucent = false;
    for (size_t cell = 0; cell < cells; cell++) {
        const double *numbers = digest->numbers + cell * digest->channels;
        for (size_t i = 0; i < 3; i++) {
            const double level = kiln_scale_fraction(&scale, numbers[i]);
            rgba[4 * cell + i] = (uint8_t)lround((isnan(level) ? 0.5 : level) * UINT8_MAX);
        }
        rgba[4 * cell + 3] = UINT8_MAX;
        is_translucent |= digest->channels == 4 && numbers[3] < scale.range.high;
    }
    if (is_translucent)
        kiln_plot_add_note(plot, "The fourth component is not shown.");
    return rgba;
}

static void fill_picture(kiln_plot *plot, const kiln_digest *digest)
{
    const size_t cells = digest->width * digest->height;
    plot->x = (kiln_plot_axis){"Column", .range = edges_of(digest->x)};
    plot->y = (kiln_plot_axis){"Row", .range = edges_of(digest->y)};
    plot->colour = (kiln_plot_axis){"Value", .range = {digest->lowest, digest->highest}};
    if (!kiln_scalar_is_real(digest->scalar) && digest->lowest >= 0)
        plot->colour.unit = KILN_UNIT_COUNT;
    plot->picture = (kiln_picture){.width = digest->width,
                                   .height = digest->height,
                                   .first_column = digest->x.first,
                                   .first_row = digest->y.first,
                                   .columns = digest->width * digest->step,
                                   .rows = digest->height * digest->step};
    if (digest->step > 1)
        kiln_plot_add_note(plot, "Each dot is the mean of %zu × %zu elements.", digest->step,
                           digest->step);
    if (digest->channels == 1)
        plot->picture.values = g_memdup2(digest->numbers, cells * sizeof(double));
    else
        plot->picture.rgba = colours_of(plot, digest);
    if (digest->unwritten || digest->not_finite)
        kiln_plot_add_note(plot, "Grey has no number.");
    if (!digest->wrong)
        return;
    plot->picture.mismatches = g_new(uint8_t, cells);
    for (size_t cell = 0; cell < cells; cell++)
        plot->picture.mismatches[cell] = digest->flaws[cell] & KILN_FLAW_WRONG;
}

kiln_plot *kiln_chart_array(const kiln_digest *digest)
{
    kiln_plot *plot = kiln_plot_new();
    plot->title = kiln_plot_text(plot, "%s %s the run", digest->array,
                                 digest->before_run ? "before" : "after");
    plot->subtitle = summarise(plot, digest);
    if (digest->width == 0 || digest->height == 0)
        plot->message = digest->x.count && digest->y.count ? "There are no numbers to count."
                                                           : "The array is empty.";
    else if (digest->form == KILN_DIGEST_LINE)
        fill_line(plot, digest);
    else if (digest->form == KILN_DIGEST_HISTOGRAM)
        fill_histogram(plot, digest);
    else
        fill_picture(plot, digest);
    return plot;
}

/* Paints series, and their samples in the legend. */
#include "workbench/plot/layout.h"

#include <math.h>

#define LINE_WIDTH 2.0
#define BAND_ALPHA 0.25 /* behind a line; alone, a band is solid */
#define DENSE_POINTS 200

static void add_box(cairo_t *cr, kiln_box box)
{
    cairo_rectangle(cr, box.x, box.y, box.width, box.height);
}

static void add_segment(cairo_t *cr, double x0, double y0, double x1, double y1)
{
    cairo_move_to(cr, x0, y0);
    cairo_line_to(cr, x1, y1);
}

static void add_polygon(cairo_t *cr, kiln_box at, double radius, int corners, double first_angle)
{
    cairo_new_sub_path(cr);
    for (int i = 0; i < corners; i++) {
        const double angle = first_angle + 2 * G_PI * i / corners;
        cairo_line_to(cr, at.x + radius * sin(angle), at.y - radius * cos(angle));
    }
    cairo_close_path(cr);
}

static void paint_marker(const kiln_figure *figure, const kiln_series *series, kiln_box at,
                         cairo_t *cr)
{
    const double r = KILN_MARKER_SIZE * (series->kind == KILN_SERIES_POINTS ? 1.3 : 1);
    switch (series->marker) {
    case KILN_MARKER_SQUARE: add_polygon(cr, at, r * 1.25, 4, G_PI_4); break;
    case KILN_MARKER_TRIANGLE: add_polygon(cr, at, r * 1.35, 3, 0); break;
    case KILN_MARKER_DIAMOND: add_polygon(cr, at, r * 1.3, 4, 0); break;
    case KILN_MARKER_WEDGE: add_polygon(cr, at, r * 1.35, 3, G_PI); break;
    case KILN_MARKER_CROSS:
        add_segment(cr, at.x - r * 0.7, at.y - r * 0.7, at.x + r * 0.7, at.y + r * 0.7);
        add_segment(cr, at.x - r * 0.7, at.y + r * 0.7, at.x + r * 0.7, at.y - r * 0.7);
        cairo_set_line_width(cr, LINE_WIDTH);
        cairo_stroke(cr);
        return;
    default: cairo_new_sub_path(cr); cairo_arc(cr, at.x, at.y, r, 0, 2 * G_PI);
    }
    /* A rim keeps markers that touch apart. */
    cairo_save(cr);
    kiln_set_colour(cr, figure->theme->background, 1);
    cairo_set_line_width(cr, 1.5);
    cairo_stroke_preserve(cr);
    cairo_restore(cr);
    cairo_fill(cr);
}

static void stroke_dashed(cairo_t *cr, kiln_dash dash, double width)
{
    static const double dashed[] = {5, 5}, dotted[] = {0.1, 4};
    cairo_save(cr);
    cairo_set_line_width(cr, width);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
    if (dash != KILN_DASH_SOLID)
        cairo_set_dash(cr, dash == KILN_DASH_DASHED ? dashed : dotted, 2, 0);
    cairo_stroke(cr);
    cairo_restore(cr);
}

void kiln_stroke_contrasting(cairo_t *cr)
{
    cairo_save(cr);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_SQUARE);
    kiln_set_colour(cr, KILN_BLACK, 1);
    cairo_set_line_width(cr, 3.5);
    cairo_stroke_preserve(cr);
    kiln_set_colour(cr, KILN_WHITE, 1);
    cairo_set_line_width(cr, 1.5);
    cairo_stroke(cr);
    cairo_restore(cr);
}

static bool box_of(const kiln_figure *figure, const kiln_series *series, guint index, kiln_box *box)
{
    return kiln_figure_datum_box(figure, series->kind, kiln_series_datum(series, index), box);
}

static void paint_line(const kiln_figure *figure, const kiln_series *series, cairo_t *cr)
{
    kiln_box at;
    for (guint i = 0; i < series->data->len; i++) {
        if (!box_of(figure, series, i, &at)) {
            cairo_new_sub_path(cr);
            continue;
        }
        /* A point between two gaps is a line of no length, which shows as a dot. */
        if (!cairo_has_current_point(cr))
            cairo_move_to(cr, at.x, at.y);
        cairo_line_to(cr, at.x, at.y);
    }
    stroke_dashed(cr, series->dash, series->data->len > DENSE_POINTS ? 1.2 : LINE_WIDTH);
}

/* From `first` up to the next gap, whose index it gives. It is never thinner than a line. */
static guint add_band_piece(const kiln_figure *figure, const kiln_series *series, guint first,
                            cairo_t *cr)
{
    const double least = 0.6;
    kiln_box at;
    guint end = first;
    cairo_new_sub_path(cr);
    for (; end < series->data->len && box_of(figure, series, end, &at); end++)
        cairo_line_to(cr, at.x, at.y - least);
    for (guint i = end; i > first && box_of(figure, series, i - 1, &at); i--)
        cairo_line_to(cr, at.x, kiln_box_bottom(at) + least);
    if (end == first + 1)
        add_box(cr, kiln_box_grow(at, least));
    return end;
}

static double band_alpha(const kiln_plot *plot, const kiln_series *band)
{
    for (guint i = 0; i < plot->series->len; i++) {
        const kiln_series *other = plot->series->pdata[i];
        if (other->kind == KILN_SERIES_LINE && other->colour == band->colour)
            return BAND_ALPHA;
    }
    return 0.9;
}

static void paint_band(const kiln_figure *figure, const kiln_series *series, cairo_t *cr)
{
    for (guint i = 0; i < series->data->len;)
        i = add_band_piece(figure, series, i, cr) + 1;
    kiln_set_colour(cr, kiln_theme_colour(figure->theme, series->colour),
                    band_alpha(figure->plot, series));
    cairo_fill(cr);
}

static void paint_whiskers(const kiln_figure *figure, const kiln_datum *bar, kiln_box at,
                           cairo_t *cr)
{
    const double low = kiln_figure_x(figure, bar->low), high = kiln_figure_x(figure, bar->high);
    if (!(low < high))
        return;
    const double y = at.y + at.height / 2, reach = MIN(at.height / 4, 5);
    add_segment(cr, low, y, high, y);
    add_segment(cr, low, y - reach, low, y + reach);
    add_segment(cr, high, y - reach, high, y + reach);
    kiln_set_colour(cr, figure->theme->text, 1);
    stroke_dashed(cr, KILN_DASH_SOLID, 1.3);
}

/* Neighbours get a seam where they are wide enough, and nothing is too thin to see. */
static void fill_block(cairo_t *cr, kiln_box box)
{
    const double seam = box.width > 5 ? 1 : 0;
    cairo_rectangle(cr, box.x + seam / 2, box.y, MAX(box.width - seam, 1.5), box.height);
    cairo_fill(cr);
}

static void paint_datum(const kiln_figure *figure, const kiln_series *series,
                        const kiln_datum *datum, kiln_box at, cairo_t *cr)
{
    switch (series->kind) {
    case KILN_SERIES_LINE:
    case KILN_SERIES_POINTS:
        if (series->marker || series->kind == KILN_SERIES_POINTS)
            paint_marker(figure, series, at, cr);
        break;
    case KILN_SERIES_COLUMNS: {
        const double lift = datum->y > 0 ? MAX(1.5 - at.height, 0) : 0;
        fill_block(cr, (kiln_box){at.x, at.y - lift, at.width, at.height + lift});
        break;
    }
    case KILN_SERIES_SPANS: fill_block(cr, at); break;
    case KILN_SERIES_BARS:
        if (isfinite(datum->x)) {
            fill_block(cr, at);
            paint_whiskers(figure, datum, at, cr);
        }
        break;
    case KILN_SERIES_RULES:
        add_segment(cr, at.x, at.y, kiln_box_right(at), kiln_box_bottom(at));
        stroke_dashed(cr, series->dash, 1.3);
        break;
    case KILN_SERIES_CELLS:
        kiln_set_colour(cr, kiln_figure_shade(figure, datum->value), 1);
        add_box(cr, kiln_box_grow(at, MIN(at.width, at.height) > 8 ? -1 : 0));
        cairo_fill(cr);
        break;
    case KILN_SERIES_TOTALS:
    case KILN_SERIES_BAND: break;
    }
}

static void paint_ring(const kiln_figure *figure, kiln_box at, cairo_t *cr)
{
    if (at.width > 0) {
        add_box(cr, kiln_box_grow(at, -2));
        kiln_stroke_contrasting(cr);
        return;
    }
    cairo_new_sub_path(cr);
    cairo_arc(cr, at.x, at.y, 2 * KILN_MARKER_SIZE, 0, 2 * G_PI);
    kiln_set_colour(cr, figure->theme->text, 1);
    stroke_dashed(cr, KILN_DASH_SOLID, 1.5);
}

void kiln_paint_series(const kiln_figure *figure, const kiln_series *series, cairo_t *cr)
{
    const kiln_rgb colour = kiln_theme_colour(figure->theme, series->colour);
    /* A marker on the area's edge is drawn whole. */
    const bool has_markers = series->kind == KILN_SERIES_POINTS || series->marker;
    cairo_save(cr);
    add_box(cr, kiln_box_grow(figure->area, has_markers ? KILN_MARKER_SIZE + 1 : 0));
    cairo_clip(cr);
    kiln_set_colour(cr, colour, 1);
    if (series->kind == KILN_SERIES_LINE)
        paint_line(figure, series, cr);
    else if (series->kind == KILN_SERIES_BAND)
        paint_band(figure, series, cr);
    kiln_box at;
    for (guint i = 0; series->kind != KILN_SERIES_BAND && i < series->data->len; i++) {
        if (!box_of(figure, series, i, &at))
            continue;
        kiln_set_colour(cr, colour, 1);
        paint_datum(figure, series, kiln_series_datum(series, i), at, cr);
        if (kiln_series_datum(series, i)->marked)
            paint_ring(figure, at, cr);
    }
    cairo_restore(cr);
}

void kiln_paint_key(const kiln_figure *figure, const kiln_legend_key *key, cairo_t *cr)
{
    const kiln_series *series = &key->style;
    const kiln_box middle = {key->box.x + key->box.width / 2, key->box.y + key->box.height / 2, 0,
                             0};
    const bool is_line = series->kind == KILN_SERIES_LINE || series->kind == KILN_SERIES_RULES;
    kiln_set_colour(cr, kiln_theme_colour(figure->theme, series->colour),
                    series->kind == KILN_SERIES_BAND ? band_alpha(figure->plot, series) : 1);
    if (is_line) {
        add_segment(cr, key->box.x + 1, middle.y, kiln_box_right(key->box) - 1, middle.y);
        stroke_dashed(cr, series->dash, LINE_WIDTH);
    }
    if (series->kind == KILN_SERIES_POINTS || (is_line && series->marker)) {
        paint_marker(figure, series, middle, cr);
    } else if (!is_line) {
        add_box(cr, kiln_box_grow(middle, 6));
        cairo_fill(cr);
    }
    if (series->kind == KILN_SERIES_CELLS) {
        add_box(cr, kiln_box_grow(middle, 6));
        kiln_stroke_contrasting(cr);
    }
}

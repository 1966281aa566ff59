/* Puts the labels of data beside them, clear of each other and of the points. */
#include "workbench/plot/layout.h"

#include <math.h>

#define LINE_CLEARANCE 3

/* A label's point that is `along` and `down` its box lies at x, y. */
typedef struct {
    double x, y, along, down;
} label_spot;

static kiln_box box_at(kiln_box size, label_spot spot)
{
    return (kiln_box){spot.x - spot.along * size.width, spot.y - spot.down * size.height,
                      size.width, size.height};
}

/* Whether the line from a to b passes through the box. */
static bool crosses(kiln_box box, kiln_box a, kiln_box b)
{
    const double left = fmax(box.x, fmin(a.x, b.x));
    const double right = fmin(kiln_box_right(box), fmax(a.x, b.x));
    if (left >= right)
        return false;
    const double slope = (b.y - a.y) / (b.x - a.x);
    const double y0 = a.y + slope * (left - a.x), y1 = a.y + slope * (right - a.x);
    return fmax(y0, y1) > box.y && fmin(y0, y1) < kiln_box_bottom(box);
}

static bool hides_data(const kiln_figure *figure, const kiln_series *series, kiln_box box,
                       bool minding_lines)
{
    const bool is_line = series->kind == KILN_SERIES_LINE;
    const bool has_markers = series->kind == KILN_SERIES_POINTS || (is_line && series->marker);
    kiln_box at, before = {NAN, NAN, 0, 0};
    for (guint i = 0; i < series->data->len; i++, before = at) {
        if (!kiln_figure_datum_box(figure, series->kind, kiln_series_datum(series, i), &at))
            continue;
        if (has_markers && kiln_box_overlaps(box, kiln_box_grow(at, KILN_MARKER_SIZE)))
            return true;
        if (minding_lines && ((is_line && !isnan(before.x + before.y) &&
                               crosses(kiln_box_grow(box, LINE_CLEARANCE), before, at)) ||
                              (series->kind == KILN_SERIES_RULES && kiln_box_overlaps(box, at))))
            return true;
    }
    return false;
}

static bool is_free(const kiln_figure *figure, kiln_box box, bool minding_lines)
{
    if (!kiln_box_contains(kiln_box_grow(figure->area, 1), box))
        return false;
    const kiln_box spaced = {box.x - KILN_GAP / 2, box.y, box.width + KILN_GAP, box.height};
    for (guint i = 0; i < figure->captions->len; i++)
        if (kiln_box_overlaps(spaced, g_array_index(figure->captions, kiln_caption, i).box))
            return false;
    for (guint i = 0; i < figure->plot->series->len; i++)
        if (hides_data(figure, figure->plot->series->pdata[i], box, minding_lines))
            return false;
    return true;
}

/* At the first spot that crosses no line, or else at the first that is free. */
static void place_at_best(kiln_figure *figure, kiln_caption caption, const label_spot *spots,
                          size_t count)
{
    for (size_t i = 0; i < 2 * count; i++) {
        const label_spot spot = spots[i % count];
        if (is_free(figure, box_at(caption.box, spot), i < count)) {
            kiln_figure_place(figure, caption, spot.x, spot.y, spot.along, spot.down);
            return;
        }
    }
    kiln_caption_clear(&caption);
}

static kiln_caption new_label(const kiln_figure *figure, const char *text, double width)
{
    kiln_caption caption = kiln_caption_new(figure, text, KILN_FONT_BODY, width, 1);
    caption.haloed = true;
    return caption;
}

static double distance_between(kiln_box box, kiln_box point)
{
    return hypot(fmax(fmax(box.x - point.x, point.x - kiln_box_right(box)), 0),
                 fmax(fmax(box.y - point.y, point.y - kiln_box_bottom(box)), 0));
}

/* Whether a label there could be taken for another point's. */
static bool is_ambiguous(const kiln_figure *figure, kiln_box label, kiln_box own)
{
    kiln_box at;
    for (guint i = 0; i < figure->plot->series->len; i++) {
        const kiln_series *series = figure->plot->series->pdata[i];
        for (guint j = 0; series->kind == KILN_SERIES_POINTS && j < series->data->len; j++)
            if (kiln_figure_datum_box(figure, series->kind, kiln_series_datum(series, j), &at) &&
                (at.x != own.x || at.y != own.y) &&
                distance_between(label, at) < distance_between(label, own) + 0.5)
                return true;
    }
    return false;
}

static void label_point(kiln_figure *figure, const char *text, kiln_box at, bool is_ringed)
{
    const double near = KILN_MARKER_SIZE + (is_ringed ? 4 : 2), far = near + 4;
    label_spot spots[] = {
        {at.x + far, at.y, 0, 0.5},       {at.x - far, at.y, 1, 0.5},
        {at.x, at.y - far, 0.5, 1},       {at.x, at.y + far, 0.5, 0},
        {at.x + near, at.y + near, 0, 0}, {at.x - near, at.y - near, 1, 1},
        {at.x + near, at.y - near, 0, 1}, {at.x - near, at.y + near, 1, 0},
    };
    if (!kiln_box_contains(kiln_box_grow(figure->area, 1), at))
        return;
    const kiln_caption caption = new_label(figure, text, figure->area.width * 0.6);
    size_t clear = 0;
    /* A ring lies on a line, which runs through the first two. */
    for (size_t i = is_ringed ? 2 : 0; i < G_N_ELEMENTS(spots); i++)
        if (!is_ambiguous(figure, box_at(caption.box, spots[i]), at))
            spots[clear++] = spots[i];
    place_at_best(figure, caption, spots, clear);
}

static void label_rule(kiln_figure *figure, const char *text, kiln_box at)
{
    label_spot spots[12];
    for (size_t i = 0; i < G_N_ELEMENTS(spots); i++) {
        const double side = (double)(i % 2), end = (double)(i / 2 % 2);
        const size_t row = i / 4;
        const double inset = 2 + (double)row * (KILN_LINE + 2), away = 1 - 2 * side;
        spots[i] = at.width == 0
                       ? (label_spot){at.x + away * KILN_GAP,
                                      at.y + inset + end * (at.height - 2 * inset), side, end}
                       : (label_spot){at.x + inset + (1 - end) * (at.width - 2 * inset),
                                      at.y - away * 2, 1 - end, 1 - side};
    }
    place_at_best(figure, new_label(figure, text, figure->area.width * 0.6), spots,
                  G_N_ELEMENTS(spots));
}

static void label_bar(kiln_figure *figure, const kiln_series *series, const kiln_datum *datum,
                      kiln_box at)
{
    if (fabs(kiln_figure_y(figure, 1) - kiln_figure_y(figure, 0)) < KILN_LINE)
        return; /* it would lie over the next row */
    const double whisker = datum->low < datum->high ? kiln_figure_x(figure, datum->high) : NAN;
    const label_spot spot = {fmax(kiln_box_right(at), whisker) + KILN_GAP, at.y + at.height / 2, 0,
                             0.5};
    kiln_caption caption = new_label(figure, datum->label, kiln_box_right(figure->area) - spot.x);
    if (series->colour == KILN_COLOUR_FAULT)
        caption.colour = figure->theme->fault;
    place_at_best(figure, caption, &spot, 1);
}

/* False when the label is larger than the box. */
static bool label_inside(kiln_figure *figure, const char *text, kiln_box at, kiln_rgb fill)
{
    kiln_caption caption = kiln_caption_new(figure, text, KILN_FONT_BODY, INFINITY, 1);
    if (caption.box.width + KILN_GAP > at.width || caption.box.height > at.height) {
        kiln_caption_clear(&caption);
        return false;
    }
    caption.colour = kiln_rgb_ink_on(fill);
    place_at_best(figure, caption,
                  &(label_spot){at.x + at.width / 2, at.y + at.height / 2, 0.5, 0.5}, 1);
    return true;
}

static void label_span(kiln_figure *figure, const char *text, kiln_box at, kiln_rgb fill)
{
    const double middle = at.y + at.height / 2;
    const label_spot spots[] = {{kiln_box_right(at) + KILN_GAP, middle, 0, 0.5},
                                {at.x - KILN_GAP, middle, 1, 0.5}};
    if (!label_inside(figure, text, at, fill))
        place_at_best(figure, new_label(figure, text, INFINITY), spots, G_N_ELEMENTS(spots));
}

static void label_datum(kiln_figure *figure, const kiln_series *series, const kiln_datum *datum)
{
    kiln_box at;
    if (!datum->label || !kiln_figure_datum_box(figure, series->kind, datum, &at))
        return;
    switch (series->kind) {
    case KILN_SERIES_TOTALS:
    case KILN_SERIES_BARS: label_bar(figure, series, datum, at); break;
    case KILN_SERIES_RULES: label_rule(figure, datum->label, at); break;
    case KILN_SERIES_SPANS:
        label_span(figure, datum->label, at, kiln_theme_colour(figure->theme, series->colour));
        break;
    case KILN_SERIES_CELLS:
        label_inside(figure, datum->label, at, kiln_figure_shade(figure, datum->value));
        break;
    default:
        label_point(figure, datum->label, (kiln_box){at.x + at.width / 2, at.y, 0, 0},
                    datum->marked);
    }
}

/* What is painted on top chooses first. */
void kiln_lay_out_labels(kiln_figure *figure)
{
    for (guint i = figure->plot->series->len; i > 0; i--) {
        const kiln_series *series = figure->plot->series->pdata[i - 1];
        for (guint j = 0; j < series->data->len; j++)
            label_datum(figure, series, kiln_series_datum(series, j));
    }
}

/* Where values and data lie in a figure. */
#include "workbench/plot/layout.h"

#include <math.h>

/* In widths of the area. Cairo's coordinates wrap around not far beyond. */
#define FARTHEST 1000.0
#define BAR_SHARE 0.62
#define THICKEST_BAR 34.0

kiln_box kiln_box_grow(kiln_box box, double by)
{
    return (kiln_box){box.x - by, box.y - by, box.width + 2 * by, box.height + 2 * by};
}

kiln_box kiln_box_scale(kiln_box box, double by)
{
    return (kiln_box){box.x * by, box.y * by, box.width * by, box.height * by};
}

bool kiln_box_overlaps(kiln_box a, kiln_box b)
{
    return a.x < kiln_box_right(b) && b.x < kiln_box_right(a) && a.y < kiln_box_bottom(b) &&
           b.y < kiln_box_bottom(a);
}

bool kiln_box_contains(kiln_box outer, kiln_box inner)
{
    return inner.x >= outer.x && kiln_box_right(inner) <= kiln_box_right(outer) &&
           inner.y >= outer.y && kiln_box_bottom(inner) <= kiln_box_bottom(outer);
}

static bool runs_downward(const kiln_figure *figure)
{
    return figure->plot->picture.width || figure->y.kind == KILN_SCALE_CATEGORIES;
}

static double bounded_fraction(const kiln_scale *scale, double value)
{
    const double fraction = kiln_scale_fraction(scale, value);
    return CLAMP(fraction, -FARTHEST, FARTHEST);
}

double kiln_figure_x(const kiln_figure *figure, double value)
{
    return figure->area.x + bounded_fraction(&figure->x, value) * figure->area.width;
}

double kiln_figure_y(const kiln_figure *figure, double value)
{
    const double fraction = bounded_fraction(&figure->y, value);
    return figure->area.y + (runs_downward(figure) ? fraction : 1 - fraction) * figure->area.height;
}

void kiln_figure_to_pixels(const kiln_figure *figure, double *x, double *y)
{
    *x = kiln_figure_x(figure, *x) * figure->zoom;
    *y = kiln_figure_y(figure, *y) * figure->zoom;
}

void kiln_figure_to_data(const kiln_figure *figure, double *x, double *y)
{
    const kiln_box area = kiln_figure_area(figure);
    const double down = (*y - area.y) / area.height;
    *x = kiln_scale_value(&figure->x, (*x - area.x) / area.width);
    *y = kiln_scale_value(&figure->y, runs_downward(figure) ? down : 1 - down);
}

kiln_box kiln_figure_area(const kiln_figure *figure)
{
    return kiln_box_scale(figure->area, figure->zoom);
}

kiln_plot_view kiln_figure_view(const kiln_figure *figure)
{
    return (kiln_plot_view){figure->x.range, figure->y.range};
}

static kiln_box between(double x0, double y0, double x1, double y1)
{
    return (kiln_box){MIN(x0, x1), MIN(y0, y1), fabs(x1 - x0), fabs(y1 - y0)};
}

static kiln_box in_row(const kiln_figure *figure, double row, double x0, double x1)
{
    const double y = kiln_figure_y(figure, row);
    const double pitch = fabs(kiln_figure_y(figure, row + 1) - y);
    const double half = MIN(pitch * BAR_SHARE, THICKEST_BAR) / 2;
    return between(x0, y - half, x1, y + half);
}

/* Bars rise from zero, or from the edge where a log scale has none. */
static double base_of(const kiln_scale *scale)
{
    return scale->kind == KILN_SCALE_LOG ? scale->range.low : 0;
}

static kiln_box datum_box(const kiln_figure *figure, kiln_series_kind kind, const kiln_datum *datum)
{
    const kiln_box area = figure->area;
    const double x = kiln_figure_x(figure, datum->x), y = kiln_figure_y(figure, datum->y);
    switch (kind) {
    case KILN_SERIES_BAND:
        return between(x, kiln_figure_y(figure, datum->low), x, kiln_figure_y(figure, datum->high));
    case KILN_SERIES_COLUMNS:
        return between(kiln_figure_x(figure, datum->low), y, kiln_figure_x(figure, datum->high),
                       kiln_figure_y(figure, base_of(&figure->y)));
    case KILN_SERIES_BARS: {
        const double base = kiln_figure_x(figure, base_of(&figure->x));
        return in_row(figure, datum->y, base, isnan(x) ? base : x);
    }
    case KILN_SERIES_SPANS:
        return in_row(figure, datum->y, kiln_figure_x(figure, datum->low),
                      kiln_figure_x(figure, datum->high));
    case KILN_SERIES_RULES:
        return isnan(datum->x) ? (kiln_box){area.x, y, area.width, 0}
                               : (kiln_box){x, area.y, 0, area.height};
    case KILN_SERIES_CELLS:
        return between(kiln_figure_x(figure, datum->x - 0.5), kiln_figure_y(figure, datum->y - 0.5),
                       kiln_figure_x(figure, datum->x + 0.5),
                       kiln_figure_y(figure, datum->y + 0.5));
    default: return (kiln_box){x, y, 0, 0};
    }
}

bool kiln_figure_datum_box(const kiln_figure *figure, kiln_series_kind kind,
                           const kiln_datum *datum, kiln_box *box)
{
    *box = datum_box(figure, kind, datum);
    return !isnan(box->x + box->y + box->width + box->height);
}

kiln_rgb kiln_figure_shade(const kiln_figure *figure, double value)
{
    const double fraction = kiln_scale_fraction(&figure->colour, value);
    if (isnan(fraction))
        return figure->theme->missing;
    return kiln_rgb_ramp(figure->plot->colour.reversed ? 1 - fraction : fraction);
}

/* A plot in a page: a drawing for each theme and width, under marks that give values on hover. */
#include "workbench/plot/export.h"
#include "workbench/plot/layout.h"
#include "workbench/report/html.h"

#include <math.h>

#define NARROW_WIDTH 500.0
#define LEAST_TARGET 14.0
#define MOST_TARGETS 256U /* in one series */

/* The style sheet shows one of them. With <picture>, Chromium would print the screen's. */
static void add_form(GString *html, const kiln_plot *plot, bool dark, bool narrow)
{
    kiln_canvas canvas = kiln_plot_canvas(plot, dark);
    if (narrow) {
        canvas.width = NARROW_WIDTH;
        canvas.height = plot->y.categories ? canvas.height : canvas.height * 0.85;
    }
    g_autoptr(GBytes) svg = kiln_plot_render(plot, &canvas, KILN_PLOT_SVG);
    g_autofree char *encoded = g_base64_encode(g_bytes_get_data(svg, NULL), g_bytes_get_size(svg));
    g_autofree char *description =
        g_strjoin(". ", plot->title ? plot->title : "A plot", plot->subtitle, NULL);
    kiln_html_add(html, "<img class=\"%s %s\" alt=\"%s\" src=\"data:image/svg+xml;base64,%s\">\n",
                  dark ? "dark" : "light", narrow ? "narrow" : "wide", description, encoded);
}

static void add_rectangle(GString *html, kiln_box box, double least, const char *text)
{
    const long width = lround(fmax(box.width, least)), height = lround(fmax(box.height, least));
    g_string_append_printf(html, "<rect x=\"%ld\" y=\"%ld\" width=\"%ld\" height=\"%ld\">",
                           lround(box.x + box.width / 2) - width / 2,
                           lround(box.y + box.height / 2) - height / 2, width, height);
    kiln_html_add(html, "<title>%s</title></rect>\n", text);
}

static void add_shape_targets(GString *html, const kiln_figure *figure)
{
    for (guint i = 0; figure->sketch && i < figure->sketch->shapes->len; i++) {
        const kiln_shape *shape = kiln_sketch_shape(figure->sketch, i);
        if (shape->kind == KILN_SHAPE_BOX && shape->text)
            add_rectangle(html, kiln_box_scale(shape->box, figure->zoom), 1, shape->text);
    }
}

static void add_target(GString *html, const kiln_figure *figure, const kiln_series *series,
                       guint index)
{
    kiln_box box;
    if (!kiln_figure_datum_box(figure, series->kind, kiln_series_datum(series, index), &box))
        return;
    box = kiln_box_scale(box, figure->zoom);
    const double x = box.x + box.width / 2, y = box.y + box.height / 2;
    kiln_hover hover;
    if (kiln_figure_hover(figure, x, y, &hover) && hover.series == series && hover.index == index)
        add_rectangle(html, box, LEAST_TARGET, hover.text);
}

static void add_targets(GString *html, const kiln_plot *plot)
{
    const kiln_canvas canvas = kiln_plot_canvas(plot, false);
    g_autoptr(kiln_figure) figure = kiln_figure_new(plot, &canvas);
    g_string_append_printf(html, "<svg viewBox=\"0 0 %ld %ld\" aria-hidden=\"true\">\n",
                           lround(canvas.width), lround(canvas.height));
    for (guint i = 0; i < plot->series->len; i++) {
        const kiln_series *series = plot->series->pdata[i];
        for (guint k = 0; series->data->len <= MOST_TARGETS && k < series->data->len; k++)
            add_target(html, figure, series, k);
    }
    add_shape_targets(html, figure);
    g_string_append(html, "</svg>");
}

void kiln_html_plot(GString *html, kiln_plot *plot)
{
    g_autoptr(kiln_plot) owned = plot;
    if (owned->message)
        return;
    g_string_append(html, "<figure>\n");
    for (int form = 0; form < 4; form++)
        add_form(html, plot, form % 2 == 1, form / 2 == 1);
    add_targets(html, plot);
    g_string_append(html, "</figure>\n");
}

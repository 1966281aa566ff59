/* Several plots on one canvas, each a figure of its own. */
#include "workbench/plot/layout.h"

#define MOST_IN_ONE_COLUMN 3

void kiln_plot_panel_grid(const kiln_plot *plot, guint *columns, guint *rows)
{
    *columns = plot->panels->len > MOST_IN_ONE_COLUMN ? 2 : 1;
    *rows = (plot->panels->len + *columns - 1) / *columns;
}

static kiln_box panel_box(const kiln_figure *figure, guint index)
{
    guint columns, rows;
    kiln_plot_panel_grid(figure->plot, &columns, &rows);
    const double width = figure->width / columns, height = figure->height / rows;
    const guint row = index / columns;
    return (kiln_box){index % columns * width, row * height, width, height};
}

void kiln_lay_out_panels(kiln_figure *figure, const kiln_canvas *canvas)
{
    figure->panels = g_ptr_array_new_with_free_func((GDestroyNotify)kiln_figure_free);
    for (guint i = 0; i < figure->plot->panels->len; i++) {
        const kiln_box box = panel_box(figure, i);
        const kiln_canvas part = {box.width, box.height, canvas->dark, true,
                                  .text_scale = canvas->text_scale};
        g_ptr_array_add(figure->panels, kiln_figure_new(figure->plot->panels->pdata[i], &part));
    }
}

void kiln_paint_panels(const kiln_figure *figure, cairo_t *cr)
{
    for (guint i = 0; i < figure->panels->len; i++) {
        const kiln_box box = panel_box(figure, i);
        cairo_save(cr);
        cairo_translate(cr, box.x, box.y);
        cairo_rectangle(cr, KILN_PAD, 0, box.width - 2 * KILN_PAD, box.y > 0);
        kiln_set_colour(cr, figure->theme->axis, 1);
        cairo_fill(cr);
        kiln_figure_paint(figure->panels->pdata[i], cr);
        cairo_restore(cr);
    }
}

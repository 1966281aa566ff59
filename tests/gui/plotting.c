#include "tests/gui/plotting.h"

KilnPlotArea *plot_area(void)
{
    return find("plots_page/area");
}

const kiln_plot *shown_plot(void)
{
    return kiln_plot_area_get_plot(plot_area());
}

bool plot_says(const char *text)
{
    return shows("plots_page/area", text);
}

/* With no window manager, the window is in the screen's corner. */
void point_at(double x, double y, const char *then)
{
    await_frame();
    kiln_figure_to_pixels(kiln_plot_area_get_figure(plot_area()), &x, &y);
    g_assert_true(gtk_widget_translate_coordinates(GTK_WIDGET(plot_area()),
                                                   GTK_WIDGET(the_window()), x, y, &x, &y));
    double left = 0, top = 0;
    gtk_native_get_surface_transform(GTK_NATIVE(the_window()), &left, &top);
    g_autofree char *commands = g_strdup_printf("mousemove %.0f %.0f %s", left + x, top + y, then);
    xdotool(commands);
}

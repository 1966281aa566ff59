/* Shows any plot, in the window's theme and text size, with values on hover.
 *
 * Actions, also in its context menu: "plot.save" and "plot.copy". Signals: "hovered", with a
 * kiln_hover whose text a listener may rewrite; and "resized". */
#pragma once

#include "workbench/plot/figure.h"

#include <adwaita.h>

#define KILN_TYPE_PLOT_AREA (kiln_plot_area_get_type())
G_DECLARE_FINAL_TYPE(KilnPlotArea, kiln_plot_area, KILN, PLOT_AREA, GtkWidget)

/* Takes `plot`, which may be NULL. The view stays. */
void kiln_plot_area_show(KilnPlotArea *self, kiln_plot *plot);
/* A message in place of a plot. */
void kiln_plot_area_say(KilnPlotArea *self, const char *message);
const kiln_plot *kiln_plot_area_get_plot(KilnPlotArea *self);

void kiln_plot_area_set_view(KilnPlotArea *self, kiln_plot_view view);
/* Draws nothing under this widget, which lies over the top right corner. NULL for none. */
void kiln_plot_area_keep_clear(KilnPlotArea *self, GtkWidget *corner);

/* As it is now drawn, until the next change. NULL without a plot or a size. */
const kiln_figure *kiln_plot_area_get_figure(KilnPlotArea *self);

/* Negative while it is elsewhere. */
void kiln_plot_area_get_pointer(KilnPlotArea *self, double *x, double *y);
/* What the pointer is over; empty when that is nothing. */
const char *kiln_plot_area_get_hover_text(KilnPlotArea *self);

/* The plot in words, as a screen reader gets it. */
char *kiln_plot_area_dup_text(KilnPlotArea *self);

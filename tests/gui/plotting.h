/* Reading the Plots page, and pointing at its data with the real pointer. */
#pragma once

#include "gui/plots/plot_area.h"
#include "tests/gui/driver.h"

KilnPlotArea *plot_area(void);
const kiln_plot *shown_plot(void);
bool plot_says(const char *text);

/* Moves to x, y on the plot's axes, and then runs `then` as xdotool's commands. */
void point_at(double x, double y, const char *then);

/* The controls for plotting a run's arrays. While it is visible, it fills a plot area with what
 * they choose. */
#pragma once

#include "gui/model/runner.h"
#include "gui/plots/plot_area.h"

#define KILN_TYPE_ARRAY_PANEL (kiln_array_panel_get_type())
G_DECLARE_FINAL_TYPE(KilnArrayPanel, kiln_array_panel, KILN, ARRAY_PANEL, AdwBin)

void kiln_array_panel_attach(KilnArrayPanel *self, KilnPlotArea *area, KilnRunner *runner);
void kiln_array_panel_show(KilnArrayPanel *self, KilnOutcome *outcome);

/* Zooms and pans a plot area by wheel, drag, pinch and keys. It adds "zoom-in", "zoom-out" and
 * "all" to `actions`.
 *
 * Signal: "moved", when the user has changed the view. */
#pragma once

#include "gui/plots/plot_area.h"

#define KILN_TYPE_NAVIGATOR (kiln_navigator_get_type())
G_DECLARE_FINAL_TYPE(KilnNavigator, kiln_navigator, KILN, NAVIGATOR, GObject)

KilnNavigator *kiln_navigator_new(KilnPlotArea *area, GActionMap *actions);

/* The view stays within `whole`, and spans at least `least`. An unset y leaves that axis alone;
 * with both unset, all is shown and nothing moves. */
void kiln_navigator_set_limits(KilnNavigator *self, kiln_plot_view whole, double least);

/* Unset while all is shown. */
kiln_plot_view kiln_navigator_get_view(KilnNavigator *self);

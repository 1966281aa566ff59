/* Keeps a plot area filled with an array of a run, in finer detail as the user zooms in.
 *
 * Signals: "shown", with the kiln_digest behind a new plot; and "failed", with a kiln_error. */
#pragma once

#include "gui/plots/array_feed.h"
#include "gui/plots/plot_area.h"

#define KILN_TYPE_ARRAY_DISPLAY (kiln_array_display_get_type())
G_DECLARE_FINAL_TYPE(KilnArrayDisplay, kiln_array_display, KILN, ARRAY_DISPLAY, GObject)

/* `actions` gets those of navigator.h. */
KilnArrayDisplay *kiln_array_display_new(KilnPlotArea *area, KilnArrayFeed *feed,
                                         GActionMap *actions);

/* Only the array, the form and the moment of `wish` count. The zoom stays where only the moment
 * changes. */
void kiln_array_display_show(KilnArrayDisplay *self, KilnOutcome *outcome, KilnArrayWish wish);

/* Leaves the area to others, until the next call of the above. */
void kiln_array_display_release(KilnArrayDisplay *self);

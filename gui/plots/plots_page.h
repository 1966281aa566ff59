/* The Plots page: one run's arrays, or the selected runs as bars, timelines or a roofline. */
#pragma once

#include "gui/model/runner.h"

#include <adwaita.h>

#define KILN_TYPE_PLOTS_PAGE (kiln_plots_page_get_type())
G_DECLARE_FINAL_TYPE(KilnPlotsPage, kiln_plots_page, KILN, PLOTS_PAGE, AdwBin)

typedef enum {
    KILN_PLOTS_ARRAYS,
    KILN_PLOTS_COMPARE,
    KILN_PLOTS_TIMELINE,
    KILN_PLOTS_ROOFLINE,
} KilnPlotsKind;

void kiln_plots_page_attach(KilnPlotsPage *self, KilnRunner *runner);
void kiln_plots_page_choose(KilnPlotsPage *self, KilnPlotsKind kind);

/* The run whose arrays are plotted. */
void kiln_plots_page_show_run(KilnPlotsPage *self, KilnOutcome *outcome);
/* Of KilnOutcome, the oldest first. One alone stands for all that were started with it, and none
 * changes nothing. */
void kiln_plots_page_show_selection(KilnPlotsPage *self, GPtrArray *outcomes);

/* To the clipboard, as a picture. */
void kiln_plots_page_copy(KilnPlotsPage *self);

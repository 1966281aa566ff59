/* All that a capture says, as a column of widgets. */
#pragma once

#include "workbench/capture/summary.h"

#include <gtk/gtk.h>

/* `table` is that of its kernels, and becomes a part of it. */
GtkWidget *kiln_overview_new(const kiln_capture *capture, const char *folder, GtkWidget *table);

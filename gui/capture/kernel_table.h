/* A capture's kernels by time. Choosing a row activates "win.open-launch" with the path of its
 * experiment inside the capture's folder. */
#pragma once

#include "workbench/capture/summary.h"

#include <gtk/gtk.h>

enum {
    KILN_MOST_LISTED_KERNELS = 200
};

GtkWidget *kiln_kernel_table_new(const kiln_capture *capture);

/* Marks the row of that experiment, or none for NULL. */
void kiln_kernel_table_mark(GtkWidget *table, const char *experiment);

/* The rows of Inside's lists. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

void kiln_rows_clear(GtkListBox *list);

/* `detail` goes under the text, and may be NULL. With a `tip`, which says where it leads, the row
 * can be activated. */
GtkWidget *kiln_rows_add(GtkListBox *list, const char *text, const char *detail, const char *tip);

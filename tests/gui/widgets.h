/* Finding widgets and reading what they show. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

/* The first at or under `root` with that type's name, .ui id or widget name; else NULL. */
void *widget_search(void *root, const char *name);

/* The same for a button, by its label. */
void *widget_search_button(void *root, const char *label);

/* The visible labels' texts at or under `root`, with spaces between them. */
char *widget_dup_text(void *root);

/* Of the GtkColumnView under `root`. A row that is not there has "" in every cell. */
GtkColumnViewColumn *table_column(void *root, const char *title);
guint table_row_count(void *root);
bool table_cell_is(void *root, guint row, const char *title, const char *text);
char *table_dup_cell(void *root, guint row, const char *title);

/* A visible top-level window of that type, or NULL. */
void *toplevel_of_type(GType type);

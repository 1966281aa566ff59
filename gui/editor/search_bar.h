/* Finds text in the editor. */
#pragma once

#include <adwaita.h>
#include <gtksourceview/gtksource.h>

#define KILN_TYPE_SEARCH_BAR (kiln_search_bar_get_type())
G_DECLARE_FINAL_TYPE(KilnSearchBar, kiln_search_bar, KILN, SEARCH_BAR, AdwBin)

/* `view` has its final buffer, and outlives the bar. */
void kiln_search_bar_attach(KilnSearchBar *self, GtkSourceView *view);
void kiln_search_bar_open(KilnSearchBar *self);

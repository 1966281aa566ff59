/* A lesson's text as widgets. A link activates "win.follow-link" with its place. */
#pragma once

#include "workbench/lesson/text.h"

#include <gtk/gtk.h>

/* The title, then a child for each block. */
GtkWidget *kiln_blocks_new(const kiln_lesson_text *text);

/* The first child that holds this link, or NULL. */
GtkWidget *kiln_blocks_find_link(GtkWidget *blocks, const kiln_lesson_text *text, guint place);

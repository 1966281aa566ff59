/* The editor's right margin: a note beside some lines, and one line that is marked.
 *
 * Signals, each with a line from 1: "line-entered" by the cursor, and "line-clicked" here. */
#pragma once

#include "gui/editor/note.h"

#include <gtksourceview/gtksource.h>

#define KILN_TYPE_MARGIN (kiln_margin_get_type())
G_DECLARE_FINAL_TYPE(KilnMargin, kiln_margin, KILN, MARGIN, GtkSourceGutterRenderer)

/* The view owns it, and has its buffer. */
KilnMargin *kiln_margin_install(GtkSourceView *view);

/* Takes `notes`. With NULL the margin goes. Texts are cut to `characters`. */
void kiln_margin_show(KilnMargin *self, GArray *notes, int characters);
/* NULL when that line has none. */
const KilnNote *kiln_margin_get_note(KilnMargin *self, size_t line);

/* Tints a line and scrolls to it, but leaves the cursor. 0 for none. */
void kiln_margin_mark(KilnMargin *self, size_t line);
size_t kiln_margin_get_marked(KilnMargin *self);

/* Diagnostics shown on their lines: an icon in the margin, a tint, and a wavy underline. */
#pragma once

#include <gtksourceview/gtksource.h>
#include <kiln/result.h>

/* Once, after the view has its buffer. */
void kiln_marks_install(GtkSourceView *view);

/* Replaces all marks with those of `result`, which may be NULL, that lie in `file`. A mark's
 * category is its severity's name. */
void kiln_marks_show(GtkSourceBuffer *buffer, const kiln_result *result, const char *file);

/* The nearest place to a diagnostic's line and column. */
GtkTextIter kiln_marks_locate(GtkTextBuffer *buffer, size_t line, size_t column);

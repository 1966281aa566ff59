/* A source file in a page: numbered, coloured, and with each diagnostic under its line. */
#pragma once

#include "source/source.h"
#include "workbench/inside/costs.h"

#include <glib.h>

/* `diagnostics` holds kiln_diagnostic pointers, for any file. A line's id is `id`, a dash and its
 * number. `costs`, unless NULL, go in the margin. */
void kiln_html_source(GString *html, const kiln_source_file *file, const char *id,
                      const GPtrArray *diagnostics, const kiln_costs *costs);

/* The pieces of a page. Every text that passes through here stays text. */
#pragma once

#include "workbench/grid.h"
#include "workbench/plot/plot.h"

/* Control characters, and bytes that are not UTF-8, become U+FFFD. */
void kiln_html_text(GString *html, const char *text, size_t length);

/* `markup` goes in as it is, with a text for each %s. It knows no other conversion. */
void kiln_html_add(GString *html, const char *markup, ...) G_GNUC_PRINTF(2, 3);

/* `style` is its classes. Columns with nothing in them are left out. */
void kiln_html_table(GString *html, const kiln_grid *table, const char *style);

/* From a label and a value after it, over and over. */
void kiln_html_facts(GString *html, char *const *facts);

/* plot.c. It takes over `plot`, and leaves out one that has only a message. */
void kiln_html_plot(GString *html, kiln_plot *plot);

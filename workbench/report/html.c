#include "workbench/report/html.h"

#include <string.h>

#define REPLACEMENT 0xFFFDU

void kiln_html_text(GString *html, const char *text, size_t length)
{
    g_autofree char *valid = g_utf8_make_valid(text, (gssize)length);
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        const gunichar letter = g_utf8_get_char(at);
        const bool is_control = (g_unichar_iscntrl(letter) && !strchr("\t\n\r", *at)) ||
                                letter == 0xFFFE || letter == 0xFFFF; /* XML forbids these two */
        switch (letter) {
        case '&': g_string_append(html, "&amp;"); break;
        case '<': g_string_append(html, "&lt;"); break;
        case '>': g_string_append(html, "&gt;"); break;
        case '"': g_string_append(html, "&quot;"); break;
        default: g_string_append_unichar(html, is_control ? REPLACEMENT : letter);
        }
    }
}

void kiln_html_add(GString *html, const char *markup, ...)
{
    va_list texts;
    va_start(texts, markup);
    for (const char *slot; (slot = strstr(markup, "%s")); markup = slot + 2) {
        const char *text = va_arg(texts, const char *);
        g_string_append_len(html, markup, slot - markup);
        kiln_html_text(html, text, strlen(text));
    }
    va_end(texts);
    g_string_append(html, markup);
}

static bool is_empty(const kiln_grid *table, guint column)
{
    for (guint row = 0; row < kiln_grid_rows(table); row++)
        if (*kiln_grid_cell(table, row, column))
            return false;
    return true;
}

static void add_row(GString *html, const kiln_grid *table, guint row, const bool *shown)
{
    const char *tag = row == 0 ? "th" : "td";
    g_string_append(html, kiln_grid_is_fault(table, row) ? "<tr class=\"fault\">" : "<tr>");
    for (guint i = 0; i < kiln_grid_columns(table); i++)
        if (shown[i])
            kiln_html_add(html,
                          kiln_grid_aligns_right(table, i) ? "<%s class=\"number\">%s</%s>"
                                                           : "<%s>%s</%s>",
                          tag, kiln_grid_cell(table, row, i), tag);
    g_string_append(html, "</tr>\n");
}

void kiln_html_table(GString *html, const kiln_grid *table, const char *style)
{
    g_autofree bool *shown = g_new0(bool, kiln_grid_columns(table));
    for (guint i = 0; i < kiln_grid_columns(table); i++)
        shown[i] = !is_empty(table, i);
    kiln_html_add(html, "<div class=\"scroll\"><table class=\"%s\">\n", style);
    if (table->has_header) {
        g_string_append(html, "<thead>");
        add_row(html, table, 0, shown);
        g_string_append(html, "</thead>");
    }
    g_string_append(html, "<tbody>\n");
    for (guint row = 1; row < kiln_grid_rows(table); row++)
        add_row(html, table, row, shown);
    g_string_append(html, "</tbody></table></div>\n");
}

void kiln_html_facts(GString *html, char *const *facts)
{
    g_string_append(html, "<dl class=\"facts\">\n");
    for (; *facts; facts += 2)
        kiln_html_add(html, "<div><dt>%s</dt><dd>%s</dd></div>\n", facts[0], facts[1]);
    g_string_append(html, "</dl>\n");
}

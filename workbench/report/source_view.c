#include "workbench/report/source_view.h"

#include "base/text.h"
#include "source/build_log.h"
#include "source/token.h"
#include "workbench/report/html.h"

#include <math.h>

#define LEAST_SHARE 0.005 /* of the cost, for the margin to show it */

/* Each is the name of a class in style.css. */
enum {
    PLAIN = '\0',
    COMMENT = 'c',
    DIRECTIVE = 'd',
    KEYWORD = 'k',
    LITERAL = 'l',
    TYPE = 't',
};

static char style_of_name(kiln_token token)
{
    static const char *const keywords[] = {
        "break",     "case",       "const",      "constant", "continue", "default", "do",
        "else",      "enum",       "for",        "global",   "goto",     "if",      "inline",
        "kernel",    "local",      "private",    "restrict", "return",   "sizeof",  "static",
        "struct",    "switch",     "typedef",    "union",    "volatile", "while",   "attribute__",
        "read_only", "write_only", "read_write", NULL};
    static const char *const types[] = {"bool",   "char",      "uchar",     "short",     "ushort",
                                        "int",    "uint",      "long",      "ulong",     "half",
                                        "float",  "double",    "void",      "unsigned",  "signed",
                                        "size_t", "image2d_t", "image3d_t", "sampler_t", NULL};
    g_autofree char *copy = g_strndup(token.text, token.length);
    char *word = copy + (g_str_has_prefix(copy, "__") ? 2 : 0);
    if (g_strv_contains(keywords, word))
        return KEYWORD;
    for (size_t end = strlen(word); end > 0 && kiln_is_digit(word[end - 1]);)
        word[--end] = '\0'; /* a vector's width */
    return g_strv_contains(types, word) ? TYPE : PLAIN;
}

static char style_of(kiln_token token)
{
    switch (token.kind) {
    case KILN_TOKEN_NAME: return style_of_name(token);
    case KILN_TOKEN_NUMBER:
    case KILN_TOKEN_STRING: return LITERAL;
    case KILN_TOKEN_DIRECTIVE: return DIRECTIVE;
    default: return token.text[0] == '.' && kiln_is_digit(token.text[1]) ? LITERAL : PLAIN;
    }
}

/* A style for each byte. What the lexer skips is a comment, unless it is blank. */
static char *find_styles(const char *text)
{
    char *styles = g_malloc0(strlen(text) + 1);
    kiln_lexer lexer = {.at = text};
    kiln_token token;
    do {
        const char *gap = kiln_skip_spaces(lexer.at);
        token = kiln_lexer_next(&lexer);
        if (gap < token.text)
            memset(styles + (gap - text), COMMENT, (size_t)(token.text - gap));
        if (token.kind == KILN_TOKEN_DIRECTIVE && token.text[-1] == '#')
            styles[token.text - text - 1] = DIRECTIVE;
        memset(styles + (token.text - text), style_of(token), token.length);
    } while (token.kind != KILN_TOKEN_END);
    return styles;
}

static void add_code(GString *html, const char *text, const char *styles, size_t length)
{
    for (size_t from = 0, to = 0; from < length; from = to) {
        while (to < length && styles[to] == styles[from])
            to++;
        if (styles[from] != PLAIN)
            g_string_append_printf(html, "<span class=\"%c\">", styles[from]);
        kiln_html_text(html, text + from, to - from);
        g_string_append(html, styles[from] != PLAIN ? "</span>" : "");
    }
}

/* Returns the class for the line: its gravest severity, or "". */
static const char *add_remarks(GString *html, const GPtrArray *diagnostics, const char *path,
                               size_t line)
{
    const kiln_diagnostic *gravest = NULL;
    for (guint i = 0; i < diagnostics->len; i++) {
        const kiln_diagnostic *found = diagnostics->pdata[i];
        if (found->line != line || strcmp(found->file, path) != 0)
            continue;
        const char *severity = kiln_severity_name(found->severity);
        kiln_html_add(html, "<p class=\"remark %s\"><b>%s:</b> %s</p>\n", severity, severity,
                      found->text);
        gravest = !gravest || found->severity < gravest->severity ? found : gravest;
    }
    return gravest ? kiln_severity_name(gravest->severity) : "";
}

static const kiln_line_cost *find_cost(const kiln_costs *costs, const char *path, size_t line)
{
    for (size_t i = 0; costs && i < costs->line_count; i++)
        if (costs->lines[i].line == line && strcmp(costs->lines[i].file, path) == 0)
            return &costs->lines[i];
    return NULL;
}

/* An attribute, so that it is not copied with the code. */
static void add_cost(GString *html, const kiln_line_cost *cost)
{
    if (!cost || !(cost->label || cost->cost_share >= LEAST_SHARE))
        return;
    kiln_html_add(html, " data-cost=\"%s%s", cost->label ? cost->label : "",
                  cost->label ? " · " : "");
    g_string_append_printf(html, "%ld%%\"", lround(100 * cost->cost_share));
}

void kiln_html_source(GString *html, const kiln_source_file *file, const char *id,
                      const GPtrArray *diagnostics, const kiln_costs *costs)
{
    const char *text = file->text;
    g_autofree char *styles = find_styles(text);
    g_autoptr(GString) remarks = g_string_new(NULL);
    g_string_append(html, "<div class=\"source\">\n");
    for (size_t at = 0, line = 1; text[at]; line++) {
        const size_t length = strcspn(text + at, "\r\n");
        const char *severity =
            add_remarks(g_string_truncate(remarks, 0), diagnostics, file->path, line);
        const kiln_label number = kiln_format_number((double)line);
        const kiln_line_cost *cost = find_cost(costs, file->path, line);
        kiln_html_add(html, "<code id=\"%s-%s\" data-line=\"%s\" class=\"%s\"", id, number.text,
                      number.text, !*severity && cost && cost->label ? "warning" : severity);
        add_cost(html, cost);
        g_string_append_c(html, '>');
        add_code(html, text + at, styles + at, length);
        g_string_append_printf(html, "</code>\n%s", remarks->str);
        at += length;
        at += text[at] == '\r';
        at += text[at] == '\n';
    }
    g_string_append(html, "</div>\n");
}

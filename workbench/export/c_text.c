#include "workbench/export/c_text.h"

#include "model/value.h"

#include <math.h>

enum {
    INDENT = 4,
    WIDTH = 100,
};

/* The last space within `room` characters, else the first one after; none inside a string. */
static const char *find_break(const char *text, size_t room, bool is_code)
{
    const char *found = NULL;
    bool quoted = false;
    for (const char *at = text; *at && (!found || (size_t)(at - text) <= room); at++) {
        if (quoted && *at == '\\')
            at++;
        else if (is_code && *at == '"')
            quoted = !quoted;
        else if (!quoted && *at == ' ' && at > text &&
                 (is_code ? strchr(",+?:", at[-1]) != NULL : at[1] != '*' || at[2] != '/'))
            found = at;
    }
    return found;
}

static void append_wrapped(GString *code, size_t depth, const char *text, bool is_code)
{
    const char *lead = "";
    for (;;) {
        const size_t room = WIDTH - depth * INDENT - strlen(lead);
        const char *end = strlen(text) > room ? find_break(text, room, is_code) : NULL;
        g_string_append_printf(code, "%*s%s%.*s\n", (int)(depth * INDENT), "", lead,
                               end ? (int)(end - text) : (int)strlen(text), text);
        if (!end)
            return;
        text = end + 1;
        lead = is_code ? "    " : " * ";
    }
}

void kiln_c_line(GString *code, size_t depth, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    append_wrapped(code, depth, text, true);
}

void kiln_c_comment(GString *code, size_t depth, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    g_autofree char *safe = kiln_c_comment_text(text);
    g_autofree char *comment = g_strconcat("/* ", safe, " */", NULL);
    append_wrapped(code, depth, comment, false);
}

char *kiln_c_comment_text(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *safe = g_string_new(NULL);
    gunichar before = 0;
    for (const char *at = valid; *at; at = g_utf8_next_char(at)) {
        const gunichar c = g_utf8_get_char(at);
        /* A comment's own marks, and the start of a trigraph. */
        if ((before == '*' && c == '/') || (before == '/' && c == '*') ||
            (before == '?' && c == '?'))
            g_string_append_c(safe, ' ');
        g_string_append_unichar(safe, g_unichar_isprint(c) ? c : ' ');
        before = c;
    }
    return g_string_free(safe, FALSE);
}

char *kiln_c_string(const char *text)
{
    g_autofree char *escaped = g_strescape(text, NULL);
    GString *literal = g_string_new(escaped);
    g_string_replace(literal, "?", "\\?", 0); /* two would start a trigraph */
    return g_string_free(g_string_append_c(g_string_prepend_c(literal, '"'), '"'), FALSE);
}

char *kiln_c_identifier(const char *text)
{
    char *name = g_strconcat(*text && !g_ascii_isdigit(*text) ? "" : "_", text, NULL);
    return g_strcanon(name, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_');
}

static kiln_label real_literal(kiln_value value)
{
    if (isnan(value.real))
        return (kiln_label){"NAN"};
    if (isinf(value.real))
        return value.real > 0 ? (kiln_label){"INFINITY"} : (kiln_label){"-INFINITY"};
    const kiln_label digits = kiln_value_format(value);
    kiln_label literal;
    kiln_print(literal.text, sizeof literal.text, "%s%s%s", digits.text,
               strpbrk(digits.text, ".e") ? "" : ".0", value.kind == KILN_VALUE_FLOAT ? "f" : "");
    return literal;
}

kiln_label kiln_c_real(double number)
{
    return real_literal((kiln_value){KILN_VALUE_DOUBLE, .real = number});
}

kiln_label kiln_c_literal(kiln_scalar scalar, const void *values, size_t index)
{
    const kiln_value value = kiln_value_load(scalar, values, index);
    if (kiln_scalar_is_real(scalar))
        return real_literal(value);
    if (value.kind == KILN_VALUE_SIGNED && value.integer == INT64_MIN)
        return (kiln_label){"CL_LONG_MIN"}; /* its digits alone are too large for a long */
    kiln_label literal = kiln_value_format(value);
    if (value.kind == KILN_VALUE_UNSIGNED && value.natural > INT64_MAX)
        g_strlcat(literal.text, "u", sizeof literal.text);
    return literal;
}

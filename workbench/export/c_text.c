#include "workbench/export/c_text.h"

#include "model/value.h"

#include <math.h>

enum {
    INDENT = 4,
    WIDTH = 100,
    MOST_BRACKETS = 8,
    DEEPEST_ALIGNMENT = 52,
};

/* Where code breaks, and the columns after the brackets that are open there. */
typedef struct {
    const char *at;
    size_t columns[MOST_BRACKETS];
    size_t open;
} code_break;

/* After a comma or an operator, outside strings. Of the places that fit, the last among those in
 * the fewest brackets; with none that fits, the first. */
static code_break find_code_break(code_break from, size_t column)
{
    code_break found = {0};
    bool quoted = false;
    for (code_break here = from; *here.at && (!found.at || column <= WIDTH); here.at++, column++) {
        const char c = *here.at;
        if (quoted && c == '\\') {
            here.at++;
            column++;
        } else if (quoted || c == '"') {
            quoted ^= c == '"';
        } else if (c == '(' || c == '{') {
            here.columns[MIN(here.open, MOST_BRACKETS - 1)] = column + 1;
            here.open++;
        } else if (c == ')' || c == '}') {
            here.open -= here.open > 0;
        } else if (c == ' ' && here.at > from.at && strchr(",+-", here.at[-1]) &&
                   (!found.at || here.open <= found.open)) {
            found = here;
        }
    }
    return found;
}

static void append_code(GString *code, size_t depth, const char *text)
{
    size_t column = depth * INDENT;
    for (code_break start = {.at = text};;) {
        const code_break end = column + strnlen(start.at, WIDTH) > WIDTH
                                   ? find_code_break(start, column)
                                   : (code_break){0};
        g_string_append_printf(code, "%*s", (int)column, "");
        g_string_append_c(g_string_append_len(code, start.at, end.at ? end.at - start.at : -1),
                          '\n');
        if (!end.at)
            return;
        column = end.open ? end.columns[MIN(end.open, MOST_BRACKETS) - 1] : WIDTH;
        column = column <= DEEPEST_ALIGNMENT ? column : (depth + 1) * INDENT;
        start = end;
        start.at++;
    }
}

/* One line that is safe inside a comment. */
static char *comment_text(const char *text)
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

/* Broken at `joint`, which ends in a space. Lines after the first start with a star. */
static void append_prose(GString *code, size_t depth, const char *lead, const char *text,
                         const char *joint, const char *ending)
{
    g_autofree char *safe = comment_text(text);
    g_auto(GStrv) words = g_strsplit(safe, joint, -1);
    size_t start = code->len;
    g_string_append_printf(code, "%*s%s", (int)(depth * INDENT), "", lead);
    for (size_t i = 0; words[i]; i++) {
        const int tail = (int)(words[i + 1] ? strlen(joint) - 1 : strlen(ending));
        const size_t length = 1 + strlen(words[i]) + (size_t)tail;
        if (i > 0 && code->len - start + length > WIDTH) {
            start = code->len + 1;
            g_string_append_printf(code, "\n%*s *", (int)(depth * INDENT), "");
        }
        g_string_append_printf(code, " %s%.*s", words[i], tail, words[i + 1] ? joint : ending);
    }
    g_string_append_c(code, '\n');
}

void kiln_c_line(GString *code, size_t depth, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    append_code(code, depth, text);
}

void kiln_c_comment(GString *code, size_t depth, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    append_prose(code, depth, "/*", text, " ", " */");
}

void kiln_c_signature(GString *code, size_t depth, const char *signature)
{
    append_prose(code, depth, "/*", signature, ", ", " */");
}

void kiln_c_paragraph(GString *code, const char *text)
{
    append_prose(code, 0, " *", text, " ", "");
    g_string_append(code, " *\n");
}

char *kiln_c_format_text(const char *text)
{
    GString *format = g_string_new(text);
    g_string_replace(format, "%", "%%", 0);
    return g_string_free(format, FALSE);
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

#include "workbench/json/syntax.h"

#include <glib.h>

enum {
    DEEPEST_NESTING = 32
};

static bool take(const char **at, const char *word)
{
    const bool found = strncmp(*at, word, strlen(word)) == 0;
    *at += found ? strlen(word) : 0;
    return found;
}

static void skip_spaces(const char **at)
{
    *at += strspn(*at, " \t\r\n");
}

static bool take_symbol(const char **at, const char *symbol)
{
    skip_spaces(at);
    return take(at, symbol);
}

static bool take_one_of(const char **at, const char *letters)
{
    const bool found = **at && strchr(letters, **at);
    *at += found;
    return found;
}

static bool take_digits(const char **at)
{
    const size_t count = strspn(*at, G_CSET_DIGITS);
    *at += count;
    return count > 0;
}

static bool take_number(const char **at)
{
    take(at, "-");
    if (!(take(at, "0") || take_digits(at)) || (take(at, ".") && !take_digits(at)))
        return false;
    if (!take_one_of(at, "eE"))
        return true;
    take_one_of(at, "+-");
    return take_digits(at);
}

/* The "uXXXX" of an escape; -1 when it is not there. */
static int take_code_unit(const char **at)
{
    int unit = 0;
    if (!take(at, "u"))
        return -1;
    for (int i = 0; i < 4; i++) {
        if (!g_ascii_isxdigit(**at))
            return -1;
        unit = unit * 16 + g_ascii_xdigit_value(*(*at)++);
    }
    return unit;
}

static bool is_surrogate(int unit, int first)
{
    return unit >= first && unit < first + 0x400;
}

static bool take_escape(const char **at)
{
    if (take_one_of(at, "\"\\/bfnrt"))
        return true;
    const int unit = take_code_unit(at);
    if (is_surrogate(unit, 0xD800))
        return take(at, "\\") && is_surrogate(take_code_unit(at), 0xDC00);
    return unit >= 0 && !is_surrogate(unit, 0xDC00);
}

static bool take_rest_of_string(const char **at)
{
    while ((unsigned char)**at >= ' ') {
        const char letter = *(*at)++;
        if (letter == '"')
            return true;
        if (letter == '\\' && !take_escape(at))
            return false;
    }
    return false;
}

static bool take_value(const char **at, size_t depth);

static bool take_members(const char **at, const char *closing, size_t depth)
{
    if (take_symbol(at, closing))
        return true;
    do {
        const bool named = *closing == ']' || (take_symbol(at, "\"") && take_rest_of_string(at) &&
                                               take_symbol(at, ":"));
        if (!named || !take_value(at, depth + 1))
            return false;
    } while (take_symbol(at, ","));
    return take_symbol(at, closing);
}

static bool take_value(const char **at, size_t depth)
{
    if (depth > DEEPEST_NESTING)
        return false;
    skip_spaces(at);
    if (take(at, "\""))
        return take_rest_of_string(at);
    if (take(at, "{"))
        return take_members(at, "}", depth);
    if (take(at, "["))
        return take_members(at, "]", depth);
    return take(at, "null") || take(at, "true") || take(at, "false") || take_number(at);
}

bool kiln_json_is_well_formed(const char *text)
{
    if (!g_utf8_validate(text, -1, NULL) || !take_value(&text, 0))
        return false;
    skip_spaces(&text);
    return !*text;
}

#include "source/widen.h"

#include "base/bounds.h"
#include "source/token.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Whether it is `stem` with a vector's width, or none. */
static bool is_sized(kiln_token token, const char *stem)
{
    return kiln_token_starts_with(token, stem) &&
           strlen(stem) + strspn(token.text + strlen(stem), "0123456789") == token.length;
}

static kiln_token after(kiln_token token, const char *prefix)
{
    const size_t length = kiln_token_starts_with(token, prefix) ? strlen(prefix) : 0;
    return (kiln_token){token.kind, token.text + length, token.length - length};
}

/* See widen_prelude.c. */
static bool has_stand_in(kiln_token name)
{
    return is_sized(name, "vload_half") || is_sized(name, "vloada_half") ||
           is_sized(name, "as_int") || is_sized(name, "as_uint") ||
           kiln_token_is_among(name, "select atomic_xchg read_imagef write_imagef");
}

static void write_name(FILE *out, kiln_token name)
{
    const kiln_token exact = after(after(after(name, "native_"), "half_"), "fast_");
    const char *before = "";
    const char *behind = "";
    if (is_sized(name, "float") || kiln_token_starts_with(name, "convert_float")) {
        before = *name.text == 'f' ? "double" : "convert_double";
        name = after(after(name, "float"), "convert_float");
    } else if (kiln_token_is_among(exact, "cos exp exp2 exp10 log log2 log10 powr rsqrt sin sqrt "
                                          "tan distance length normalize")) {
        name = exact;
    } else if (has_stand_in(name) ||
               (exact.text != name.text && kiln_token_is_among(exact, "divide recip"))) {
        before = "kiln_";
        name = exact;
    } else if (kiln_token_is_among(
                   name, "M_E_F M_LOG2E_F M_LOG10E_F M_LN2_F M_LN10_F M_PI_F M_PI_2_F M_PI_4_F "
                         "M_1_PI_F M_2_PI_F M_2_SQRTPI_F M_SQRT2_F M_SQRT1_2_F")) {
        name.length -= strlen("_F");
    } else if (kiln_token_is_among(name,
                                   "INFINITY NAN MAXFLOAT HUGE_VALF FLT_MAX FLT_MIN FLT_EPSILON")) {
        before = "((double)";
        behind = ")";
    }
    (void)fprintf(out, "%s%.*s%s", before, (int)name.length, name.text, behind);
}

/* The lexer splits a number at its point and its exponent's sign. Gives its true end. */
static const char *write_number(FILE *out, const char *start)
{
    const bool is_hex = start[0] == '0' && (start[1] == 'x' || start[1] == 'X');
    const char *marks = is_hex ? "pP" : ".eE";
    const char *end = start;
    bool is_real = false;
    for (; kiln_is_name_char(*end) || *end == '.' ||
           ((*end == '-' || *end == '+') && strchr("eEpP", end[-1]));
         end++)
        is_real |= strchr(marks, *end) != NULL;
    (void)fwrite(start, 1, (size_t)(end - start) - (is_real && strchr("fF", end[-1])), out);
    return end;
}

/* Of the block that `lexer` has just entered. */
static bool block_swaps_floats(kiln_lexer lexer)
{
    bool swaps = false;
    bool has_floats = false;
    kiln_token token;
    for (size_t depth = 1; depth > 0 && (token = kiln_lexer_next(&lexer)).kind != KILN_TOKEN_END;) {
        depth = depth + kiln_token_is_symbol(token, '{') - kiln_token_is_symbol(token, '}');
        swaps |= kiln_token_is_among(token, KILN_WIDEN_SWAPS);
        has_floats |=
            kiln_token_is_among(token, "as_float union") ||
            (kiln_token_is(token, "float") && kiln_token_is_symbol(kiln_lexer_peek(lexer), '*'));
    }
    return swaps && has_floats;
}

/* NULL for a name that stays. */
static const char *wider_in_a_swap(kiln_token name, kiln_lexer after)
{
    static const char *const pairs[][2] = {
        {"int", "long"},         {"uint", "ulong"},         {"as_int", "as_long"},
        {"as_uint", "as_ulong"}, {"as_float", "as_double"}, {"atomic_cmpxchg", "atom_cmpxchg"},
    };
    if (kiln_token_is(name, "unsigned"))
        return kiln_token_is_among(kiln_lexer_peek(after), "char short int long") ? NULL : "ulong";
    for (size_t i = 0; i < KILN_LENGTH(pairs); i++)
        if (kiln_token_is(name, pairs[i][0]))
            return pairs[i][1];
    return NULL;
}

static void write_text(FILE *out, const char *text)
{
    kiln_lexer lexer = {.at = text};
    size_t depth = 0;
    bool swaps = false;
    for (kiln_token token; (token = kiln_lexer_next(&lexer)).kind != KILN_TOKEN_END;
         text = lexer.at) {
        (void)fwrite(text, 1, (size_t)(token.text - text), out);
        if (kiln_token_is_symbol(token, '{') && depth++ == 0)
            swaps = block_swaps_floats(lexer);
        depth -= depth > 0 && kiln_token_is_symbol(token, '}');
        const char *wider = depth > 0 && swaps ? wider_in_a_swap(token, lexer) : NULL;
        if (wider)
            (void)fputs(wider, out);
        else if (token.kind == KILN_TOKEN_NUMBER ||
                 (*token.text == '.' && kiln_is_digit(token.text[1])))
            lexer.at = write_number(out, token.text);
        else if (token.kind == KILN_TOKEN_NAME)
            write_name(out, token);
        else
            (void)fwrite(token.text, 1, token.length, out);
    }
    (void)fputs(text, out);
}

const char *kiln_widen_text(kiln_pool *pool, const char *text)
{
    char *wide = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&wide, &size);
    if (out) {
        write_text(out, text);
        (void)fclose(out);
    }
    pool->exhausted |= !wide;
    const char *kept = kiln_pool_string(pool, wide ? wide : "");
    free(wide);
    return kept;
}

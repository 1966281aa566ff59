/* Lists of formulas, and what can be told of one without parsing it. */
#include "base/error.h"
#include "base/formula.h"

#include <string.h>

size_t kiln_formula_length(const char *text)
{
    size_t depth = 0;
    size_t length = 0;
    for (; text[length]; length++) {
        const char c = text[length];
        const bool closes = c == ')' || c == ']';
        if (depth == 0 && (closes || c == ','))
            break;
        depth = depth + (c == '(' || c == '[') - closes;
    }
    return length;
}

const char *kiln_formula_at(const char *list, size_t index)
{
    for (; list && index > 0; index--) {
        list += kiln_formula_length(list);
        list = *list == ',' ? list + 1 : NULL;
    }
    return list;
}

size_t kiln_formula_numbers(const char *text, const kiln_scope *scope, double *numbers, size_t most,
                            kiln_error *error)
{
    kiln_pool pool = {0};
    size_t count = 0;
    for (const char *at = text;; at++) {
        size_t length = kiln_formula_length(at);
        if (at[length] != ',' || count + 1 == most)
            length = strlen(at); /* whatever is left over is the parser's to explain */
        const kiln_formula *formula =
            kiln_formula_parse(&pool, kiln_pool_text(&pool, at, length), scope, error);
        if (!formula ||
            !kiln_formula_evaluate(formula, &(double){0}, 1, &numbers[count++], error)) {
            count = 0;
            break;
        }
        at += length;
        if (!*at)
            break;
    }
    kiln_pool_clear(&pool);
    return count;
}

static bool starts_with_name(const char *text, const char *name, size_t length)
{
    return strncmp(text, name, length) == 0 && !kiln_is_name_char(text[length]);
}

bool kiln_formula_mentions(const char *text, const char *name)
{
    const size_t head = strcspn(name, ".");
    for (const char *at = text; at && *name && (at = strchr(at, *name)); at++) {
        if ((at > text && (kiln_is_name_char(at[-1]) || at[-1] == '.')) ||
            !starts_with_name(at, name, head))
            continue;
        const char *rest = at + head;
        if (*rest == '[' && *(rest += 1 + kiln_formula_length(rest + 1)))
            rest++;
        if (!name[head] || *rest != '.' || starts_with_name(rest, name + head, strlen(name + head)))
            return true;
    }
    return false;
}

bool kiln_formula_is_constant(const char *text)
{
    double numbers[3];
    return kiln_formula_numbers(text, &(kiln_scope){0}, numbers, 3, NULL) > 0;
}

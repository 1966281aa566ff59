#include "base/bounds.h"
#include "base/error.h"
#include "base/formula_code.h"
#include "base/size.h"

#include <math.h>
#include <string.h>
#include <strings.h>

typedef struct {
    kiln_pool *pool;
    const kiln_scope *scope;
    kiln_error *error;
    const char *text;
    const char *at;
    kiln_formula *formula;
    size_t nesting;
    size_t stack;
} parser;

static const struct {
    const char *name;
    kiln_operation operation;
} functions[] = {
    {"floor", OP_FLOOR}, {"ceil", OP_CEIL}, {"min", OP_MIN}, {"max", OP_MAX},
    {"abs", OP_ABS},     {"sqrt", OP_SQRT}, {"exp", OP_EXP}, {"log", OP_LOG},
    {"pow", OP_POW},     {"sin", OP_SIN},   {"cos", OP_COS},
};

static bool parse_sum(parser *p);

static bool too_deep(const parser *p)
{
    return kiln_refuse(p->error, "A formula may nest %zu levels deep at most.",
                       KILN_MAX_FORMULA_DEPTH);
}

static bool expected(const parser *p, const char *what)
{
    const kiln_label whole = kiln_format_excerpt(p->text);
    if (!*p->at)
        return kiln_refuse(p->error, "“%s” ends where %s should follow.", whole.text, what);
    kiln_error_set(p->error, KILN_REFUSED, "“%s” needs %s at “%s”.", whole.text, what,
                   kiln_format_excerpt(p->at).text);
    if (*p->at == '^' || (*p->at == '*' && p->at > p->text && p->at[-1] == '*'))
        kiln_error_append(p->error, " For a power, write pow(x, y).");
    if (*p->at == '#')
        kiln_error_append(p->error, " A comment needs a line of its own.");
    if (*p->at == ',' && kiln_is_digit(p->at[1]))
        kiln_error_append(p->error, " Decimals take a point, and a list takes brackets: [1,2].");
    return false;
}

static bool accept(parser *p, char symbol)
{
    p->at = kiln_skip_spaces(p->at);
    if (*p->at != symbol)
        return false;
    p->at++;
    return true;
}

static bool require(parser *p, char symbol)
{
    return accept(p, symbol) || expected(p, (const char[]){'\'', symbol, '\'', '\0'});
}

static bool emit(parser *p, kiln_instruction instruction)
{
    p->stack = p->stack + 1 - kiln_operation_arity(instruction.operation);
    if (p->stack > KILN_MAX_FORMULA_DEPTH)
        return too_deep(p);
    KILN_APPEND(p->pool, p->formula->code, p->formula->length, instruction);
    return !p->pool->exhausted || kiln_fail_memory(p->error);
}

static bool emit_operation(parser *p, kiln_operation operation)
{
    return emit(p, (kiln_instruction){.operation = operation});
}

static bool emit_number(parser *p, double number)
{
    return emit(p, (kiln_instruction){.operation = OP_NUMBER, .number = number});
}

static bool parse_call(parser *p, const char *name)
{
    for (size_t i = 0; i < KILN_LENGTH(functions); i++) {
        if (strcasecmp(name, functions[i].name) != 0)
            continue;
        const bool two = kiln_operation_arity(functions[i].operation) == 2;
        return parse_sum(p) && (!two || (require(p, ',') && parse_sum(p))) && require(p, ')') &&
               emit_operation(p, functions[i].operation);
    }
    kiln_error_set(p->error, KILN_REFUSED, "There is no function “%s”. Formulas know", name);
    for (size_t i = 0; i < KILN_LENGTH(functions); i++)
        kiln_error_append(p->error, " %s%s", functions[i].name,
                          i + 1 < KILN_LENGTH(functions) ? "," : ".");
    return false;
}

static bool parse_element(parser *p, const char *name)
{
    kiln_instruction element = {.operation = OP_ELEMENT};
    if (!p->scope->array)
        return kiln_refuse(p->error, "Only an expectation may index an array, as in %s[…].", name);
    if (!p->scope->array(p->scope->user_data, name, &element.array))
        return kiln_refuse(p->error, "There is no array “%s”.", name);
    return parse_sum(p) && require(p, ']') && emit(p, element);
}

static bool unknown_name(const parser *p, const char *name)
{
    kiln_formula_array array;
    if (p->scope->array && p->scope->array(p->scope->user_data, name, &array))
        return kiln_refuse(p->error, "%s is an array, so it needs an index: %s[i].", name, name);
    if (strcmp(name, "i") == 0)
        return kiln_refuse(p->error, "“i” has a meaning only in the contents of an array.");
    if (strcmp(name, "row") == 0 || strcmp(name, "col") == 0)
        return kiln_refuse(p->error, "“%s” needs a 2-D array: give its count as W,H.", name);
    return kiln_refuse(p->error,
                       "“%s” is not a known name. Formulas know n, %sscalar arguments, numeric "
                       "defines, gx gy gz, lx ly lz, groups and pi.",
                       name, p->scope->per_element ? "i, " : "");
}

static bool parse_variable(parser *p, const char *name)
{
    const kiln_scope *scope = p->scope;
    if (scope->per_element && strcmp(name, "i") == 0)
        return emit_operation(p, OP_INDEX);
    if (scope->columns && strcmp(name, "row") == 0)
        return emit_operation(p, OP_ROW);
    if (scope->columns && strcmp(name, "col") == 0)
        return emit_operation(p, OP_COLUMN);

    double value = 0;
    const kiln_lookup lookup =
        scope->number ? scope->number(scope->user_data, name, &value, p->error) : KILN_NAME_UNKNOWN;
    if (lookup != KILN_NAME_UNKNOWN)
        return lookup == KILN_NAME_FOUND &&
               emit(p,
                    (kiln_instruction){OP_NUMBER, value, .name = kiln_pool_string(p->pool, name)});
    if (strcasecmp(name, "pi") == 0)
        return emit_number(p, M_PI);
    if (strcasecmp(name, "inf") == 0)
        return emit_number(p, INFINITY);
    if (strcasecmp(name, "nan") == 0)
        return emit_number(p, NAN);
    return unknown_name(p, name);
}

static bool parse_operand(parser *p)
{
    if (accept(p, '('))
        return parse_sum(p) && require(p, ')');

    double number = 0;
    const char *end = kiln_number_read(p->at, &number);
    if (end != p->at) {
        p->at = end;
        return emit_number(p, number);
    }

    char name[KILN_MAX_NAME_LENGTH + 1];
    const size_t length = kiln_name_length(p->at);
    if (length == 0 || length >= sizeof name)
        return expected(p, "a number or a name");
    kiln_print(name, sizeof name, "%.*s", (int)length, p->at);
    p->at += length;
    if (accept(p, '('))
        return parse_call(p, name);
    return accept(p, '[') ? parse_element(p, name) : parse_variable(p, name);
}

static bool parse_signed(parser *p)
{
    bool negative = false;
    for (;;) {
        if (accept(p, '-'))
            negative = !negative;
        else if (!accept(p, '+'))
            return parse_operand(p) && (!negative || emit_operation(p, OP_NEGATE));
    }
}

static bool parse_product(parser *p)
{
    bool ok = parse_signed(p);
    while (ok) {
        if (accept(p, '*'))
            ok = parse_signed(p) && emit_operation(p, OP_MULTIPLY);
        else if (accept(p, '/'))
            ok = parse_signed(p) && emit_operation(p, OP_DIVIDE);
        else if (accept(p, '%'))
            ok = parse_signed(p) && emit_operation(p, OP_REMAINDER);
        else
            break;
    }
    return ok;
}

static bool parse_sum(parser *p)
{
    if (p->nesting++ > KILN_MAX_FORMULA_DEPTH)
        return too_deep(p);
    bool ok = parse_product(p);
    while (ok) {
        if (accept(p, '+'))
            ok = parse_product(p) && emit_operation(p, OP_ADD);
        else if (accept(p, '-'))
            ok = parse_product(p) && emit_operation(p, OP_SUBTRACT);
        else
            break;
    }
    p->nesting--;
    return ok;
}

const kiln_formula *kiln_formula_parse(kiln_pool *pool, const char *text, const kiln_scope *scope,
                                       kiln_error *error)
{
    if (strnlen(text, KILN_MAX_FORMULA_LENGTH + 1) > KILN_MAX_FORMULA_LENGTH) {
        kiln_error_set(error, KILN_REFUSED, "A formula may be %zu characters long at most.",
                       KILN_MAX_FORMULA_LENGTH);
        return NULL;
    }
    kiln_formula *formula = kiln_pool_alloc(pool, 1, sizeof *formula);
    if (!formula) {
        (void)kiln_fail_memory(error);
        return NULL;
    }
    formula->columns = scope->columns;
    formula->components = kiln_size_max(scope->components, 1);
    parser p = {pool, scope, error, text, text, formula, 0, 0};
    return parse_sum(&p) && (!*p.at || expected(&p, "an operator")) ? formula : NULL;
}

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

bool kiln_formula_mentions(const char *text, const char *name)
{
    for (const char *at = text; at && (at = strstr(at, name)); at++)
        if ((at == text || !kiln_is_name_char(at[-1])) && !kiln_is_name_char(at[strlen(name)]))
            return true;
    return false;
}

#include "base/bounds.h"
#include "base/error.h"
#include "base/formula_parser.h"
#include "base/size.h"

#include <math.h>
#include <string.h>
#include <strings.h>

static const struct {
    const char *name;
    kiln_operation operation;
} functions[] = {
    {"floor", OP_FLOOR}, {"ceil", OP_CEIL}, {"min", OP_MIN},   {"max", OP_MAX},   {"abs", OP_ABS},
    {"sqrt", OP_SQRT},   {"exp", OP_EXP},   {"log", OP_LOG},   {"log2", OP_LOG2}, {"pow", OP_POW},
    {"sin", OP_SIN},     {"cos", OP_COS},   {"tanh", OP_TANH},
};

static bool emit_number(kiln_formula_parser *p, double number)
{
    return kiln_parser_emit(p,
                            (kiln_formula_instruction){.operation = OP_NUMBER, .number = number});
}

static bool parse_call(kiln_formula_parser *p, const char *name)
{
    for (size_t i = 0; i < KILN_LENGTH(functions); i++) {
        if (strcasecmp(name, functions[i].name) != 0)
            continue;
        const bool two = kiln_operation_arity(functions[i].operation) == 2;
        return kiln_parse_formula(p) &&
               (!two || (kiln_parser_require(p, ',') && kiln_parse_formula(p))) &&
               kiln_parser_require(p, ')') && kiln_parser_emit_operation(p, functions[i].operation);
    }
    kiln_error_set(p->error, KILN_REFUSED, "There is no function “%s”. Formulas know", name);
    for (size_t i = 0; i < KILN_LENGTH(functions); i++)
        kiln_error_append(p->error, " %s%s", functions[i].name,
                          i + 1 < KILN_LENGTH(functions) ? "," : ".");
    return false;
}

static bool unknown_name(const kiln_formula_parser *p, const char *name)
{
    kiln_formula_array array;
    if (p->scope->array && p->scope->array(p->scope->user_data, name, &array))
        return kiln_refuse(p->error, "%s is an array, so it needs an index: %s[i].", name, name);
    if (strchr(name, '.'))
        return kiln_refuse(p->error, "“%s” is no field of a struct that is passed by value.", name);
    if (strcmp(name, "i") == 0)
        return kiln_refuse(p->error, "“i” has a meaning only in the contents of an array.");
    if (strcmp(name, "row") == 0 || strcmp(name, "col") == 0)
        return kiln_refuse(p->error, "“%s” needs a 2-D array: give its count as W,H.", name);
    return kiln_refuse(p->error,
                       "“%s” is not a known name. Formulas know n, %sscalar arguments, numeric "
                       "defines, gx gy gz, lx ly lz, groups, launch and pi.",
                       name, p->scope->per_element ? "i, " : "");
}

static bool parse_variable(kiln_formula_parser *p, const char *name)
{
    const kiln_scope *scope = p->scope;
    if (scope->per_element && strcmp(name, "i") == 0)
        return kiln_parser_emit_operation(p, OP_INDEX);
    if (scope->columns && strcmp(name, "row") == 0)
        return kiln_parser_emit_operation(p, OP_ROW);
    if (scope->columns && strcmp(name, "col") == 0)
        return kiln_parser_emit_operation(p, OP_COLUMN);

    double value = 0;
    const kiln_lookup lookup =
        scope->number ? scope->number(scope->user_data, name, &value, p->error) : KILN_NAME_UNKNOWN;
    if (lookup != KILN_NAME_UNKNOWN)
        return lookup == KILN_NAME_FOUND &&
               kiln_parser_emit(p, (kiln_formula_instruction){
                                       OP_NUMBER, value, .name = kiln_pool_string(p->pool, name)});
    if (strcasecmp(name, "pi") == 0)
        return emit_number(p, M_PI);
    if (strcasecmp(name, "inf") == 0)
        return emit_number(p, INFINITY);
    if (strcasecmp(name, "nan") == 0)
        return emit_number(p, NAN);
    return kiln_is_lane_of_value(p, name) ? kiln_parse_lane_of_value(p, name)
                                          : unknown_name(p, name);
}

bool kiln_parse_operand(kiln_formula_parser *p)
{
    if (kiln_parser_accept(p, '('))
        return kiln_parse_formula(p) && kiln_parser_require(p, ')');

    double number = 0;
    const char *end = kiln_number_read(p->at, &number);
    if (end != p->at) {
        p->at = end;
        return emit_number(p, number);
    }

    char name[KILN_MAX_NAME_LENGTH + 1];
    const size_t length = kiln_path_length(p->at);
    if (length == 0 || length >= sizeof name)
        return kiln_parser_expected(p, "a number or a name");
    kiln_print(name, sizeof name, "%.*s", (int)length, p->at);
    p->at += length;
    if (kiln_parser_accept(p, '('))
        return parse_call(p, name);
    return kiln_parser_accept(p, '[') ? kiln_parse_element(p, name) : parse_variable(p, name);
}

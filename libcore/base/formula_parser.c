#include "base/formula_parser.h"

#include "base/bounds.h"
#include "base/error.h"

bool kiln_parser_too_deep(const kiln_formula_parser *p)
{
    return kiln_refuse(p->error, "A formula may nest %zu levels deep at most.",
                       KILN_MAX_FORMULA_DEPTH);
}

bool kiln_parser_expected(const kiln_formula_parser *p, const char *what)
{
    const kiln_label whole = kiln_format_excerpt(p->text);
    if (!*p->at)
        return kiln_refuse(p->error, "“%s” ends where %s should follow.", whole.text, what);
    kiln_error_set(p->error, KILN_REFUSED, "“%s” needs %s at “%s”.", whole.text, what,
                   kiln_format_excerpt(p->at).text);
    if (*p->at == '^' || (*p->at == '*' && p->at > p->text && p->at[-1] == '*'))
        kiln_error_append(p->error, " For a power, write pow(x, y).");
    if (*p->at == '=')
        kiln_error_append(p->error, " To compare, write ==, !=, <= or >=.");
    if (*p->at == '&' || *p->at == '|')
        kiln_error_append(p->error, " To join conditions, write && or ||.");
    if (*p->at == '#')
        kiln_error_append(p->error, " A comment needs a line of its own.");
    if (*p->at == ',' && kiln_is_digit(p->at[1]))
        kiln_error_append(p->error, " Decimals take a point, and a list takes brackets: [1,2].");
    return false;
}

bool kiln_parser_accept(kiln_formula_parser *p, char symbol)
{
    p->at = kiln_skip_spaces(p->at);
    if (*p->at != symbol)
        return false;
    p->at++;
    return true;
}

bool kiln_parser_require(kiln_formula_parser *p, char symbol)
{
    return kiln_parser_accept(p, symbol) ||
           kiln_parser_expected(p, (const char[]){'\'', symbol, '\'', '\0'});
}

bool kiln_parser_emit(kiln_formula_parser *p, kiln_formula_instruction instruction)
{
    p->stack = p->stack + 1 - kiln_operation_arity(instruction.operation);
    if (p->stack > KILN_MAX_FORMULA_DEPTH)
        return kiln_parser_too_deep(p);
    instruction.branch = p->branch;
    KILN_APPEND(p->pool, p->formula->code, p->formula->length, instruction);
    return !p->pool->exhausted || kiln_fail_memory(p->error);
}

bool kiln_parser_emit_operation(kiln_formula_parser *p, kiln_operation operation)
{
    return kiln_parser_emit(p, (kiln_formula_instruction){.operation = operation});
}

/* The operators, with C's precedence. */
#include "base/bounds.h"
#include "base/error.h"
#include "base/formula_parser.h"
#include "base/size.h"

#include <string.h>

typedef enum {
    LEVEL_OR,
    LEVEL_AND,
    LEVEL_EQUALITY,
    LEVEL_ORDER,
    LEVEL_SUM,
    LEVEL_PRODUCT,
} precedence;

typedef struct {
    const char *symbol;
    kiln_operation operation;
    precedence level;
} infix;

/* "<=" comes before "<", which it starts with. */
static const infix infixes[] = {
    {"||", OP_OR, LEVEL_OR},
    {"&&", OP_AND, LEVEL_AND},
    {"==", OP_EQUAL, LEVEL_EQUALITY},
    {"!=", OP_UNEQUAL, LEVEL_EQUALITY},
    {"<=", OP_AT_MOST, LEVEL_ORDER},
    {">=", OP_AT_LEAST, LEVEL_ORDER},
    {"<", OP_LESS, LEVEL_ORDER},
    {">", OP_GREATER, LEVEL_ORDER},
    {"+", OP_ADD, LEVEL_SUM},
    {"-", OP_SUBTRACT, LEVEL_SUM},
    {"*", OP_MULTIPLY, LEVEL_PRODUCT},
    {"/", OP_DIVIDE, LEVEL_PRODUCT},
    {"%", OP_REMAINDER, LEVEL_PRODUCT},
};

static const infix *accept_infix(kiln_formula_parser *p, precedence least)
{
    p->at = kiln_skip_spaces(p->at);
    for (const infix *each = infixes; each < infixes + KILN_LENGTH(infixes); each++) {
        const size_t length = strlen(each->symbol);
        if (each->level >= least && strncmp(p->at, each->symbol, length) == 0) {
            p->at += length;
            return each;
        }
    }
    return NULL;
}

static bool parse_nested(kiln_formula_parser *p, bool (*parse)(kiln_formula_parser *))
{
    if (p->nesting++ > KILN_MAX_FORMULA_DEPTH)
        return kiln_parser_too_deep(p);
    const bool ok = parse(p);
    p->nesting--;
    return ok;
}

static bool parse_prefixed(kiln_formula_parser *p)
{
    bool negative = false;
    for (bool minus = false; (minus = kiln_parser_accept(p, '-')) || kiln_parser_accept(p, '+');)
        negative ^= minus;
    const bool ok = kiln_parser_accept(p, '!')
                        ? parse_nested(p, parse_prefixed) && kiln_parser_emit_operation(p, OP_NOT)
                        : kiln_parse_operand(p);
    return ok && (!negative || kiln_parser_emit_operation(p, OP_NEGATE));
}

/* What is read next counts only where the value at `condition` in the stack is `truth`. */
static bool enter_branch(kiln_formula_parser *p, const kiln_formula_branch *outer, size_t condition,
                         bool truth)
{
    kiln_formula_branch *branch = kiln_pool_alloc(p->pool, 1, sizeof *branch);
    if (!branch)
        return kiln_fail_memory(p->error);
    *branch = (kiln_formula_branch){outer, condition, truth};
    p->branch = branch;
    return true;
}

static bool parse_infixes(kiln_formula_parser *p, precedence least)
{
    const kiln_formula_branch *outer = p->branch;
    bool ok = parse_prefixed(p);
    for (const infix *next = NULL; ok && (next = accept_infix(p, least));) {
        const bool branches = next->level <= LEVEL_AND;
        ok = (!branches || enter_branch(p, outer, p->stack - 1, next->operation == OP_AND)) &&
             parse_infixes(p, next->level + 1);
        p->branch = outer;
        ok = ok && kiln_parser_emit_operation(p, next->operation);
    }
    return ok;
}

static bool parse_choice(kiln_formula_parser *p)
{
    if (!parse_infixes(p, LEVEL_OR))
        return false;
    if (!kiln_parser_accept(p, '?'))
        return true;
    const kiln_formula_branch *outer = p->branch;
    const size_t condition = p->stack - 1;
    const bool ok = enter_branch(p, outer, condition, true) && kiln_parse_formula(p) &&
                    kiln_parser_require(p, ':') && enter_branch(p, outer, condition, false) &&
                    kiln_parse_formula(p);
    p->branch = outer;
    return ok && kiln_parser_emit_operation(p, OP_CHOOSE);
}

bool kiln_parse_formula(kiln_formula_parser *p)
{
    return parse_nested(p, parse_choice);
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
    kiln_formula_parser p = {pool, scope, error, text, text, .formula = formula};
    return kiln_parse_formula(&p) && (!*p.at || kiln_parser_expected(&p, "an operator")) ? formula
                                                                                         : NULL;
}

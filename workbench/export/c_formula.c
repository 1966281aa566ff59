/* Formulas compute in doubles. Whole numbers are left as C's integers only where that gives the
 * same value, since "i % 7" reads better than "fmod((double)i, 7.0)". */
#include "workbench/export/c_formula.h"

#include "base/bounds.h"
#include "base/formula_code.h"
#include "workbench/export/c_text.h"

#include <math.h>

typedef enum {
    BINDS_AS_SUM,
    BINDS_AS_PRODUCT,
    BINDS_AS_SIGN,
    BINDS_AS_OPERAND,
} precedence;

typedef enum {
    TERM_REAL,
    TERM_DIGITS, /* a literal that is whole and not negative */
    TERM_INDEX,  /* a size_t */
} term_kind;

typedef struct {
    const char *text;
    precedence binds;
    term_kind kind;
    double bound; /* the most that a whole term can be */
} term;

static const char *const spellings[] = {
    [OP_INDEX] = "i",    [OP_ROW] = "row",    [OP_COLUMN] = "col", [OP_FLOOR] = "floor",
    [OP_CEIL] = "ceil",  [OP_ABS] = "fabs",   [OP_SQRT] = "sqrt",  [OP_EXP] = "exp",
    [OP_LOG] = "log",    [OP_SIN] = "sin",    [OP_COS] = "cos",    [OP_ADD] = "+",
    [OP_SUBTRACT] = "-", [OP_MULTIPLY] = "*", [OP_DIVIDE] = "/",   [OP_REMAINDER] = "fmod",
    [OP_MIN] = "fmin",   [OP_MAX] = "fmax",   [OP_POW] = "pow",
};

static const char *within(kiln_pool *pool, term inner, precedence least)
{
    return inner.binds >= least ? inner.text : kiln_pool_print(pool, "(%s)", inner.text);
}

static term number_term(kiln_pool *pool, double number)
{
    if (!signbit(number) && number < KILN_FORMULA_EXACT_LIMIT && number == floor(number))
        return (term){kiln_pool_print(pool, "%.0f", number), BINDS_AS_OPERAND, TERM_DIGITS, number};
    return (term){kiln_pool_string(pool, kiln_c_real(number).text),
                  signbit(number) ? BINDS_AS_SIGN : BINDS_AS_OPERAND, TERM_REAL, 0};
}

static term as_real(kiln_pool *pool, term whole)
{
    if (whole.kind == TERM_DIGITS)
        return (term){kiln_pool_print(pool, "%s.0", whole.text), BINDS_AS_OPERAND, TERM_REAL, 0};
    if (whole.kind == TERM_INDEX)
        return (term){kiln_pool_print(pool, "(double)%s", within(pool, whole, BINDS_AS_OPERAND)),
                      BINDS_AS_SIGN, TERM_REAL, 0};
    return whole;
}

static term infix(kiln_pool *pool, term left, const char *symbol, term right)
{
    const bool sums = *symbol == '+' || *symbol == '-';
    const precedence binds = sums ? BINDS_AS_SUM : BINDS_AS_PRODUCT;
    return (term){kiln_pool_print(pool, "%s %s %s", within(pool, left, binds), symbol,
                                  within(pool, right, sums ? BINDS_AS_PRODUCT : BINDS_AS_SIGN)),
                  binds, TERM_REAL, 0};
}

/* The most that the operation gives in size_t; infinite where integers would differ. */
static double whole_bound(kiln_operation operation, term left, term right)
{
    if (left.kind == TERM_REAL || right.kind == TERM_REAL ||
        (left.kind != TERM_INDEX && right.kind != TERM_INDEX))
        return INFINITY;
    switch (operation) {
    case OP_ADD: return left.bound + right.bound;
    case OP_MULTIPLY: return left.bound * right.bound;
    case OP_REMAINDER: return right.kind == TERM_DIGITS && right.bound > 0 ? right.bound : INFINITY;
    default: return INFINITY;
    }
}

static term binary(kiln_pool *pool, kiln_operation operation, term left, term right)
{
    const double bound = whole_bound(operation, left, right);
    if (bound < KILN_FORMULA_EXACT_LIMIT) {
        const term whole =
            infix(pool, left, operation == OP_REMAINDER ? "%" : spellings[operation], right);
        return (term){whole.text, whole.binds, TERM_INDEX, bound};
    }
    if (operation >= OP_REMAINDER)
        return (term){
            kiln_pool_print(pool, "%s(%s, %s)", spellings[operation], left.text, right.text),
            BINDS_AS_OPERAND, TERM_REAL, 0};
    if (right.kind == TERM_DIGITS)
        right = as_real(pool, right);
    if (left.kind == TERM_DIGITS || right.kind != TERM_REAL)
        left = as_real(pool, left);
    return infix(pool, left, spellings[operation], right);
}

static term unary(kiln_pool *pool, kiln_operation operation, term operand)
{
    if (operation == OP_NEGATE || operation == OP_ABS)
        operand = as_real(pool, operand);
    if (operation != OP_NEGATE)
        return (term){kiln_pool_print(pool, "%s(%s)", spellings[operation], operand.text),
                      BINDS_AS_OPERAND, TERM_REAL, 0};
    const precedence least = *operand.text == '-' ? BINDS_AS_OPERAND : BINDS_AS_SIGN;
    return (term){kiln_pool_print(pool, "-%s", within(pool, operand, least)), BINDS_AS_SIGN,
                  TERM_REAL, 0};
}

kiln_c_expression kiln_c_formula(const kiln_formula *formula, size_t length)
{
    kiln_pool pool = {0};
    kiln_c_expression expression = {0};
    term stack[KILN_MAX_FORMULA_DEPTH + 1];
    for (size_t i = 0; i < G_N_ELEMENTS(stack); i++)
        stack[i] = (term){.text = ""};
    for (size_t i = 0, depth = 0; i < formula->length; i++) {
        const kiln_operation operation = formula->code[i].operation;
        const size_t arity = kiln_operation_arity(operation);
        depth -= arity;
        term *top = &stack[depth++];
        if (operation == OP_NUMBER)
            *top = number_term(&pool, formula->code[i].number);
        else if (arity == 0)
            *top = (term){spellings[operation], BINDS_AS_OPERAND, TERM_INDEX, (double)length};
        else
            *top = arity == 1 ? unary(&pool, operation, top[0])
                              : binary(&pool, operation, top[0], top[1]);
        expression.uses_row |= operation == OP_ROW;
        expression.uses_column |= operation == OP_COLUMN;
    }
    expression.text = g_strdup(stack[0].text);
    expression.is_operand = stack[0].binds >= BINDS_AS_SIGN;
    kiln_pool_clear(&pool);
    return expression;
}

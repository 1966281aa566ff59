#include "workbench/export/c_formula.h"

#include "base/bounds.h"
#include "base/formula_code.h"
#include "workbench/export/c_text.h"

#include <math.h>

typedef kiln_c_term term;

static const char *const spellings[] = {
    [OP_INDEX] = "i",        [OP_ROW] = "row",    [OP_COLUMN] = "col", [OP_FLOOR] = "floor",
    [OP_CEIL] = "ceil",      [OP_ABS] = "fabs",   [OP_SQRT] = "sqrt",  [OP_EXP] = "exp",
    [OP_LOG] = "log",        [OP_LOG2] = "log2",  [OP_SIN] = "sin",    [OP_COS] = "cos",
    [OP_ADD] = "+",          [OP_SUBTRACT] = "-", [OP_MULTIPLY] = "*", [OP_DIVIDE] = "/",
    [OP_REMAINDER] = "fmod", [OP_MIN] = "fmin",   [OP_MAX] = "fmax",   [OP_POW] = "pow",
    [OP_TANH] = "tanh",      [OP_LESS] = "<",     [OP_AT_MOST] = "<=", [OP_GREATER] = ">",
    [OP_AT_LEAST] = ">=",    [OP_EQUAL] = "==",   [OP_UNEQUAL] = "!=", [OP_AND] = "&&",
    [OP_OR] = "||",
};

const char *kiln_c_within(kiln_pool *pool, term inner, kiln_c_precedence least)
{
    return inner.binds >= least ? inner.text : kiln_pool_print(pool, "(%s)", inner.text);
}

static term cast(kiln_pool *pool, const char *type, term inner)
{
    inner.text =
        kiln_pool_print(pool, "(%s)%s", type, kiln_c_within(pool, inner, KILN_BINDS_AS_SIGN));
    inner.binds = KILN_BINDS_AS_SIGN;
    return inner;
}

static term real(const char *text, kiln_c_precedence binds)
{
    return (term){text, binds, .kind = KILN_TERM_REAL};
}

bool kiln_c_is_whole(double number)
{
    return !signbit(number) && number < KILN_FORMULA_EXACT_LIMIT && number == floor(number);
}

term kiln_c_number(kiln_pool *pool, double number)
{
    if (kiln_c_is_whole(number))
        return (term){kiln_pool_print(pool, "%.0f", number), KILN_BINDS_AS_OPERAND,
                      KILN_TERM_DIGITS, .bound = number};
    return real(kiln_pool_string(pool, kiln_c_real(number).text),
                signbit(number) ? KILN_BINDS_AS_SIGN : KILN_BINDS_AS_OPERAND);
}

term kiln_c_variable(kiln_pool *pool, const char *name, kiln_scalar scalar, double value)
{
    if (!kiln_scalar_is_real(scalar) && kiln_c_is_whole(value))
        return (term){name, KILN_BINDS_AS_OPERAND,
                      scalar == KILN_ULONG ? KILN_TERM_SIZE : KILN_TERM_NARROW, .bound = value};
    const term variable = real(name, KILN_BINDS_AS_OPERAND);
    return scalar == KILN_DOUBLE ? variable : cast(pool, "double", variable);
}

term kiln_c_as_real(kiln_pool *pool, term whole)
{
    if (whole.kind == KILN_TERM_REAL)
        return whole;
    if (whole.kind == KILN_TERM_DIGITS)
        return real(kiln_pool_print(pool, "%s.0", whole.text), KILN_BINDS_AS_OPERAND);
    return real(cast(pool, "double", whole).text, KILN_BINDS_AS_SIGN);
}

static term infix(kiln_pool *pool, term left, const char *symbol, term right)
{
    const bool sums = *symbol == '+' || *symbol == '-';
    const kiln_c_precedence binds = sums ? KILN_BINDS_AS_SUM : KILN_BINDS_AS_PRODUCT;
    return real(kiln_pool_print(pool, "%s %s %s", kiln_c_within(pool, left, binds), symbol,
                                kiln_c_within(pool, right, binds + 1)),
                binds);
}

static term call(kiln_pool *pool, const char *function, term first, term second)
{
    return real(kiln_pool_print(pool, "%s(%s, %s)", function, first.text, second.text),
                KILN_BINDS_AS_OPERAND);
}

/* `joined` is `left` and `right` in one expression of integers. */
static term as_whole(term joined, term left, term right, double bound)
{
    const bool wide =
        left.kind == KILN_TERM_SIZE || right.kind == KILN_TERM_SIZE || bound > INT32_MAX;
    return (term){joined.text, joined.binds, wide ? KILN_TERM_SIZE : KILN_TERM_NARROW, bound,
                  .varies = left.varies || right.varies};
}

static bool is_divisor(term right)
{
    return right.kind != KILN_TERM_REAL && !right.varies && right.bound > 0;
}

/* The most that the operation gives in integers; infinite where they would differ. */
static double whole_bound(kiln_operation operation, term left, term right)
{
    if (left.kind == KILN_TERM_REAL || right.kind == KILN_TERM_REAL)
        return INFINITY;
    const bool varies = left.varies || right.varies;
    switch (operation) {
    case OP_ADD: return left.bound + right.bound;
    case OP_SUBTRACT:
        return varies || left.bound < right.bound ? INFINITY : left.bound - right.bound;
    case OP_MULTIPLY: return left.bound * right.bound;
    case OP_REMAINDER:
        return !is_divisor(right) ? INFINITY : varies ? right.bound : fmod(left.bound, right.bound);
    case OP_MIN: return fmin(left.bound, right.bound);
    case OP_MAX: return fmax(left.bound, right.bound);
    default: return INFINITY;
    }
}

static term whole_binary(kiln_pool *pool, kiln_operation operation, term left, term right,
                         double bound)
{
    if (operation == OP_MIN || operation == OP_MAX) {
        left.kind = KILN_TERM_SIZE; /* as those helpers return */
        return as_whole(call(pool, operation == OP_MIN ? "smaller" : "larger", left, right), left,
                        right, bound);
    }
    if (bound > INT32_MAX && left.kind != KILN_TERM_SIZE && right.kind != KILN_TERM_SIZE)
        left = cast(pool, "size_t", left);
    const char *symbol = operation == OP_REMAINDER ? "%" : spellings[operation];
    return as_whole(infix(pool, left, symbol, right), left, right, bound);
}

static term real_binary(kiln_pool *pool, kiln_operation operation, term left, term right)
{
    if (operation >= OP_REMAINDER)
        return call(pool, spellings[operation], left, right);
    if (right.kind == KILN_TERM_DIGITS)
        right = kiln_c_as_real(pool, right);
    if (left.kind == KILN_TERM_DIGITS || right.kind != KILN_TERM_REAL)
        left = kiln_c_as_real(pool, left);
    return infix(pool, left, spellings[operation], right);
}

/* Also for a/b/c, which is a over b*c. */
static const term *fraction_of(kiln_pool *pool, term left, term right)
{
    if (left.fraction) {
        const double bound = whole_bound(OP_MULTIPLY, left.fraction[1], right);
        if (bound >= KILN_FORMULA_EXACT_LIMIT)
            return NULL;
        right = whole_binary(pool, OP_MULTIPLY, left.fraction[1], right, bound);
        left = left.fraction[0];
    }
    term *parts = left.kind != KILN_TERM_REAL && is_divisor(right)
                      ? kiln_pool_alloc(pool, 2, sizeof *parts)
                      : NULL;
    return parts ? memcpy(parts, (term[]){left, right}, 2 * sizeof *parts) : NULL;
}

static term binary(kiln_pool *pool, kiln_operation operation, term left, term right)
{
    const double bound = whole_bound(operation, left, right);
    if (bound < KILN_FORMULA_EXACT_LIMIT)
        return whole_binary(pool, operation, left, right, bound);
    term joined = real_binary(pool, operation, left, right);
    if (operation == OP_DIVIDE)
        joined.fraction = fraction_of(pool, left, right);
    return joined;
}

term kiln_c_product(kiln_pool *pool, term left, term right)
{
    return binary(pool, OP_MULTIPLY, left, right);
}

term kiln_c_quotient(kiln_pool *pool, term left, term right)
{
    return as_whole(infix(pool, left, "/", right), left, right, floor(left.bound / right.bound));
}

static term quotient_up(kiln_pool *pool, term left, term right)
{
    left.kind = KILN_TERM_SIZE; /* as the helper returns */
    return as_whole(call(pool, "divide_up", left, right), left, right,
                    ceil(left.bound / right.bound));
}

static term unary(kiln_pool *pool, kiln_operation operation, term operand)
{
    if (operation == OP_FLOOR && operand.fraction)
        return kiln_c_quotient(pool, operand.fraction[0], operand.fraction[1]);
    if (operation == OP_CEIL && operand.fraction)
        return quotient_up(pool, operand.fraction[0], operand.fraction[1]);
    if (operation == OP_NEGATE || operation == OP_ABS)
        operand = kiln_c_as_real(pool, operand);
    if (operation != OP_NEGATE)
        return real(kiln_pool_print(pool, "%s(%s)", spellings[operation], operand.text),
                    KILN_BINDS_AS_OPERAND);
    const kiln_c_precedence least =
        *operand.text == '-' ? KILN_BINDS_AS_OPERAND : KILN_BINDS_AS_SIGN;
    return real(kiln_pool_print(pool, "-%s", kiln_c_within(pool, operand, least)),
                KILN_BINDS_AS_SIGN);
}

static term leaf(const kiln_formula_instruction *instruction, const kiln_c_scope *scope)
{
    if (instruction->operation != OP_NUMBER)
        return (term){spellings[instruction->operation], KILN_BINDS_AS_OPERAND, KILN_TERM_SIZE,
                      (double)scope->length, .varies = true};
    return instruction->name ? scope->name(scope->user_data, instruction->name, instruction->number)
                             : kiln_c_number(scope->pool, instruction->number);
}

static term truth(kiln_pool *pool, term left, kiln_operation operation, term right)
{
    return (term){kiln_pool_print(pool, "(%s %s %s)", left.text, spellings[operation], right.text),
                  KILN_BINDS_AS_OPERAND,
                  KILN_TERM_NARROW,
                  1,
                  .varies = true,
                  .is_truth = true};
}

/* Compilers warn of integers that differ in sign, and of a size_t that is said to be below 0. */
static term comparison(kiln_pool *pool, kiln_operation operation, term left, term right)
{
    const bool is_plain = left.kind == KILN_TERM_SIZE && right.kind == KILN_TERM_DIGITS &&
                          (right.bound > 0 || (operation != OP_LESS && operation != OP_AT_LEAST));
    return is_plain
               ? truth(pool, left, operation, right)
               : truth(pool, kiln_c_as_real(pool, left), operation, kiln_c_as_real(pool, right));
}

static term condition(kiln_pool *pool, term value)
{
    return value.is_truth ? value : comparison(pool, OP_UNEQUAL, value, kiln_c_number(pool, 0));
}

static term choice(kiln_pool *pool, const term *operands)
{
    return real(kiln_pool_print(pool, "(%s ? %s : %s)", condition(pool, operands[0]).text,
                                kiln_c_as_real(pool, operands[1]).text,
                                kiln_c_as_real(pool, operands[2]).text),
                KILN_BINDS_AS_OPERAND);
}

static term apply(kiln_pool *pool, kiln_operation operation, const term *operands)
{
    if (operation == OP_CHOOSE)
        return choice(pool, operands);
    if (operation == OP_NOT)
        return comparison(pool, OP_EQUAL, operands[0], kiln_c_number(pool, 0));
    if (operation == OP_AND || operation == OP_OR)
        return truth(pool, condition(pool, operands[0]), operation, condition(pool, operands[1]));
    if (operation >= OP_LESS)
        return comparison(pool, operation, operands[0], operands[1]);
    return operation >= OP_ADD ? binary(pool, operation, operands[0], operands[1])
                               : unary(pool, operation, operands[0]);
}

term kiln_c_formula(const kiln_formula *formula, const kiln_c_scope *scope)
{
    term stack[KILN_MAX_FORMULA_DEPTH + 1];
    for (size_t i = 0; i < G_N_ELEMENTS(stack); i++)
        stack[i] = (term){.text = ""};
    for (size_t i = 0, depth = 0; i < formula->length; i++) {
        const kiln_operation operation = formula->code[i].operation;
        const size_t arity = kiln_operation_arity(operation);
        depth -= arity;
        term *top = &stack[depth++];
        *top = arity == 0 ? leaf(&formula->code[i], scope) : apply(scope->pool, operation, top);
    }
    return stack[0];
}

term kiln_c_size(kiln_pool *pool, term value)
{
    if (value.fraction)
        return unary(pool, OP_FLOOR, value);
    if (value.kind != KILN_TERM_REAL)
        return value;
    value.kind = KILN_TERM_SIZE;
    return cast(pool, "size_t", value);
}

const char *kiln_c_converted(kiln_pool *pool, term value, kiln_scalar scalar)
{
    if (scalar == KILN_HALF)
        return kiln_pool_print(pool, "cl_half_from_double(%s, CL_HALF_RTE)", value.text);
    if (value.fraction && !kiln_scalar_is_real(scalar))
        value = kiln_c_size(pool, value);
    if (scalar == KILN_DOUBLE || value.kind != KILN_TERM_REAL)
        return value.text;
    return cast(pool, kiln_pool_print(pool, "cl_%s", kiln_scalar_name(scalar)), value).text;
}

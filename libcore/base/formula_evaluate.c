/* Each instruction works on a whole block of indices, so the loops vectorise and the cost of
 * interpreting is shared. */
#include "base/bounds.h"
#include "base/error.h"
#include "base/formula_code.h"

#include <math.h>
#include <stdint.h>
#include <string.h>

/* The parser ensures that operands are pushed before they are used; the analyser cannot see that.
 * NOLINTBEGIN(clang-analyzer-core.*) */
#define FOR_EACH(expression)                                                                       \
    for (size_t k = 0; k < count; k++)                                                             \
        a[k] = (expression);                                                                       \
    break

/* As C's %, so that it agrees with kernels. fmod() alone is ten times slower on whole numbers. */
static double remainder_of(double a, double b)
{
    if (fabs(a) < 0x1p62 && fabs(b) < 0x1p62) {
        const int64_t whole_a = (int64_t)a;
        const int64_t whole_b = (int64_t)b;
        if (whole_b != 0 && (double)whole_a == a && (double)whole_b == b)
            return (double)(whole_a % whole_b);
    }
    return fmod(a, b);
}

static void push(const kiln_formula *formula, const kiln_formula_instruction *instruction,
                 const double *restrict indices, size_t count, double *restrict a)
{
    const int64_t components = (int64_t)formula->components;
    const int64_t row_length = (int64_t)formula->columns * components;
    switch (instruction->operation) {
    case OP_INDEX: FOR_EACH(indices[k]);
    case OP_ROW: FOR_EACH((double)(int64_t)((int64_t)indices[k] / row_length));
    case OP_COLUMN: FOR_EACH((double)(int64_t)((int64_t)indices[k] % row_length / components));
    default: FOR_EACH(instruction->number);
    }
}

static void apply_unary(kiln_operation operation, size_t count, double *a)
{
    switch (operation) {
    case OP_FLOOR: FOR_EACH(floor(a[k]));
    case OP_CEIL: FOR_EACH(ceil(a[k]));
    case OP_ABS: FOR_EACH(fabs(a[k]));
    case OP_SQRT: FOR_EACH(sqrt(a[k]));
    case OP_EXP: FOR_EACH(exp(a[k]));
    case OP_LOG: FOR_EACH(log(a[k]));
    case OP_LOG2: FOR_EACH(log2(a[k]));
    case OP_SIN: FOR_EACH(sin(a[k]));
    case OP_COS: FOR_EACH(cos(a[k]));
    case OP_TANH: FOR_EACH(tanh(a[k]));
    case OP_NOT: FOR_EACH(a[k] == 0);
    default: FOR_EACH(-a[k]);
    }
}

static void apply_binary(kiln_operation operation, size_t count, double *restrict a,
                         const double *restrict b)
{
    switch (operation) {
    case OP_SUBTRACT: FOR_EACH(a[k] - b[k]);
    case OP_MULTIPLY: FOR_EACH(a[k] * b[k]);
    case OP_DIVIDE: FOR_EACH(a[k] / b[k]);
    case OP_REMAINDER: FOR_EACH(remainder_of(a[k], b[k]));
    case OP_MIN: FOR_EACH(fmin(a[k], b[k]));
    case OP_MAX: FOR_EACH(fmax(a[k], b[k]));
    case OP_POW: FOR_EACH(b[k] == 2 ? a[k] * a[k] : pow(a[k], b[k]));
    case OP_LESS: FOR_EACH(a[k] < b[k]);
    case OP_AT_MOST: FOR_EACH(a[k] <= b[k]);
    case OP_GREATER: FOR_EACH(a[k] > b[k]);
    case OP_AT_LEAST: FOR_EACH(a[k] >= b[k]);
    case OP_EQUAL: FOR_EACH(a[k] == b[k]);
    case OP_UNEQUAL: FOR_EACH(a[k] != b[k]);
    case OP_AND: FOR_EACH(a[k] != 0 && b[k] != 0);
    case OP_OR: FOR_EACH(a[k] != 0 || b[k] != 0);
    default: FOR_EACH(a[k] + b[k]);
    }
}

typedef double block[KILN_FORMULA_BLOCK];

static void choose(size_t count, block *top)
{
    for (size_t k = 0; k < count; k++)
        top[0][k] = top[0][k] != 0 ? top[1][k] : top[2][k];
}

static bool is_taken(const kiln_formula_branch *branch, block *stack, size_t k)
{
    while (branch && (stack[branch->condition][k] != 0) == branch->truth)
        branch = branch->outer;
    return !branch;
}

static bool refuse_index(const kiln_formula_array *array, double at, double index,
                         kiln_error *error)
{
    const size_t count = array->count - array->spare;
    return kiln_refuse(
        error, "At i = %.0f the formula reads %s[%s], and %s has %s element%s: the %s is %s[%zu].",
        at, array->name, kiln_format_number(index).text, array->name, kiln_format_count(count).text,
        kiln_plural(count), index < 0 ? "first" : "last", array->name, index < 0 ? 0 : count - 1);
}

static bool look_up(const kiln_formula_instruction *instruction, const double *indices,
                    size_t count, block *stack, double *a, kiln_error *error)
{
    const kiln_formula_array *array = &instruction->array;
    double positions[KILN_FORMULA_BLOCK];
    for (size_t k = 0; k < count; k++) {
        const bool inside = a[k] >= 0 && a[k] < (double)array->count;
        if (!inside && is_taken(instruction->branch, stack, k))
            return refuse_index(array, indices[k], a[k], error);
        positions[k] = (double)array->first + (inside ? (double)(int64_t)a[k] : 0);
    }
    if (array->count > 0)
        array->gather(array->array, positions, count, a);
    return true;
}

/* The instruction's first operand is at `depth`, and takes its result. */
static bool execute(const kiln_formula *formula, const kiln_formula_instruction *instruction,
                    const double *indices, size_t count, block *stack, size_t depth,
                    kiln_error *error)
{
    block *top = &stack[depth];
    if (instruction->operation == OP_ELEMENT)
        return look_up(instruction, indices, count, stack, top[0], error);
    switch (kiln_operation_arity(instruction->operation)) {
    case 0: push(formula, instruction, indices, count, top[0]); break;
    case 1: apply_unary(instruction->operation, count, top[0]); break;
    case 2: apply_binary(instruction->operation, count, top[0], top[1]); break;
    default: choose(count, top); break;
    }
    return true;
}

bool kiln_formula_evaluate(const kiln_formula *formula, const double *indices, size_t count,
                           double *values, kiln_error *error)
{
    block stack[KILN_MAX_FORMULA_DEPTH];
    size_t depth = 0;
    for (size_t i = 0; i < formula->length; i++) {
        depth -= kiln_operation_arity(formula->code[i].operation);
        if (!execute(formula, &formula->code[i], indices, count, stack, depth++, error))
            return false;
    }
    memcpy(values, stack[0], count * sizeof *values);
    return true;
}

bool kiln_formula_trace(const kiln_formula *formula, size_t index, kiln_step_visitor *visit,
                        void *user_data)
{
    block stack[KILN_MAX_FORMULA_DEPTH];
    size_t depth = 0;
    for (const kiln_formula_instruction *at = formula->code; at < formula->code + formula->length;
         at++) {
        const size_t arity = kiln_operation_arity(at->operation);
        kiln_formula_step step = {at->operation, .depth = depth - arity};
        for (size_t k = 0; k < arity; k++)
            step.operands[k] = stack[step.depth + k][0];
        if (!execute(formula, at, &(double){(double)index}, 1, stack, step.depth, NULL))
            return false;
        step.result = stack[step.depth];
        step.is_taken = is_taken(at->branch, stack, 0);
        visit(&step, user_data);
        depth = step.depth + 1;
    }
    return true;
}

/* NOLINTEND(clang-analyzer-core.*) */

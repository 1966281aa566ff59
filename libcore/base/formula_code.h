/* A parsed formula: instructions for a stack machine. Shared by the parser and the evaluator. */
#pragma once

#include "base/formula.h"

typedef enum {
    /* These push a value. */
    OP_NUMBER,
    OP_INDEX,
    OP_ROW,
    OP_COLUMN,
    /* These replace the top value. */
    OP_ELEMENT,
    OP_NEGATE,
    OP_FLOOR,
    OP_CEIL,
    OP_ABS,
    OP_SQRT,
    OP_EXP,
    OP_LOG,
    OP_LOG2,
    OP_SIN,
    OP_COS,
    OP_TANH,
    OP_NOT,
    /* These join the top two. */
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_MIN,
    OP_MAX,
    OP_POW,
    /* So do these, which give 1 or 0. */
    OP_LESS,
    OP_AT_MOST,
    OP_GREATER,
    OP_AT_LEAST,
    OP_EQUAL,
    OP_UNEQUAL,
    OP_AND,
    OP_OR,
    /* This joins the top three, as ?: does. */
    OP_CHOOSE,
} kiln_operation;

/* A side of ?:, or the right of && or ||. A block of indices may take both ways, so every
 * instruction runs, and what goes wrong in a branch that is not taken is ignored. */
typedef struct kiln_formula_branch {
    const struct kiln_formula_branch *outer;
    size_t condition; /* where it lies in the stack */
    bool truth;
} kiln_formula_branch;

typedef struct {
    kiln_operation operation;
    double number;
    const char *name; /* of the number, where the scope gave it; else NULL */
    kiln_formula_array array;
    const kiln_formula_branch *branch; /* or NULL */
} kiln_formula_instruction;

struct kiln_formula {
    kiln_formula_instruction *code;
    size_t length;
    size_t columns;
    size_t components;
};

static inline size_t kiln_operation_arity(kiln_operation operation)
{
    return operation == OP_CHOOSE ? 3 : operation >= OP_ADD ? 2 : operation >= OP_ELEMENT ? 1 : 0;
}

/* An instruction that has just run. */
typedef struct {
    kiln_operation operation;
    size_t depth; /* of its first operand in the stack, and of its result */
    double operands[3];
    double *result; /* which a visitor may change */
    bool is_taken;
} kiln_formula_step;

typedef void kiln_step_visitor(const kiln_formula_step *step, void *user_data);

/* Evaluates at one index, and shows each step. False when an array's index is out of range. */
bool kiln_formula_trace(const kiln_formula *formula, size_t index, kiln_step_visitor *visit,
                        void *user_data);

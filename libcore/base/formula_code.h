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
    OP_SIN,
    OP_COS,
    /* These join the top two. */
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER,
    OP_MIN,
    OP_MAX,
    OP_POW,
} kiln_operation;

typedef struct {
    kiln_operation operation;
    double number;
    const char *name; /* of the number, where the scope gave it; else NULL */
    kiln_formula_array array;
} kiln_instruction;

struct kiln_formula {
    kiln_instruction *code;
    size_t length;
    size_t columns;
    size_t components;
};

static inline size_t kiln_operation_arity(kiln_operation operation)
{
    return operation >= OP_ADD ? 2 : operation >= OP_ELEMENT ? 1 : 0;
}

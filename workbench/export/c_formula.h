/* A formula as a C expression of the same value. */
#pragma once

#include "base/formula.h"

typedef struct {
    char *text;      /* for g_free(); in terms of the size_t variables i, row and col */
    bool is_operand; /* a cast needs no parentheses around it */
    bool uses_row;
    bool uses_column;
} kiln_c_expression;

/* The formula must index no array. `length` bounds the variables. */
kiln_c_expression kiln_c_formula(const kiln_formula *formula, size_t length);

/* Turns a formula's text into instructions. All of these return false with the error set. */
#pragma once

#include "base/formula_code.h"

typedef struct {
    kiln_pool *pool;
    const kiln_scope *scope;
    kiln_error *error;
    const char *text;
    const char *at;
    kiln_formula *formula;
    size_t nesting;
    size_t stack;
    const kiln_formula_branch *branch; /* the one being read, or NULL */
} kiln_formula_parser;

/* Takes the symbol if it comes next. It alone sets no error. */
bool kiln_parser_accept(kiln_formula_parser *p, char symbol);
bool kiln_parser_require(kiln_formula_parser *p, char symbol);
bool kiln_parser_emit(kiln_formula_parser *p, kiln_formula_instruction instruction);
bool kiln_parser_emit_operation(kiln_formula_parser *p, kiln_operation operation);

bool kiln_parser_expected(const kiln_formula_parser *p, const char *what);
bool kiln_parser_too_deep(const kiln_formula_parser *p);

/* Operands and the operators between them. */
bool kiln_parse_formula(kiln_formula_parser *p);
/* A number, a name, a call, an element, or a formula in parentheses. */
bool kiln_parse_operand(kiln_formula_parser *p);
/* What follows the "[" after an array's name. */
bool kiln_parse_element(kiln_formula_parser *p, const char *name);
/* As in origin.x, of a single vector. The first sets no error. */
bool kiln_is_lane_of_value(const kiln_formula_parser *p, const char *name);
bool kiln_parse_lane_of_value(kiln_formula_parser *p, const char *name);

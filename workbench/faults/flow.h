/* Where a value may come from, read from the text: through assignments in any order, macros, and
 * the arguments of calls. What it cannot follow it does not find. */
#pragma once

#include "workbench/faults/code.h"

/* Whether the "=" of an assignment is here, perhaps after an operator. */
bool kiln_flow_assigns(const kiln_code *code, size_t at);
/* What that assigns to, and the variable or pointer which that starts from. */
kiln_token_span kiln_flow_destination(const kiln_code *code, size_t assignment);
size_t kiln_flow_root(const kiln_code *code, kiln_token_span destination);
/* Whether the name here is a pointer whose element is read or written. */
bool kiln_flow_dereferences(const kiln_code *code, size_t at);

/* A name in one function, for its own value or for its elements. */
typedef struct {
    const kiln_code_unit *unit;
    size_t name;
    bool elements;
} kiln_flow_origin;

/* Of kiln_flow_origin: all that an expression may depend on. The pointer at `written`, if that is
 * not 0, counts for its value and not for its elements. */
GArray *kiln_flow_origins(const kiln_code *code, kiln_token_span expression, size_t written);

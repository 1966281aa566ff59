/* A source's tokens by number, for looking around the place of a fault. It is not preprocessed: the
 * bodies of macros follow the rest. Token 0 is no token, and neither is any past the last. */
#pragma once

#include "source/source.h"
#include "source/token.h"

#include <kiln/result.h>

#include <glib.h>

typedef struct kiln_code kiln_code;

/* From `start` to just before `end`. */
typedef struct {
    size_t start;
    size_t end;
} kiln_token_span;

/* A function or a macro. */
typedef struct {
    size_t name;
    kiln_token_span body;
    bool is_macro;
} kiln_code_unit;

/* It borrows the texts. */
kiln_code *kiln_code_new(const kiln_source *source);
void kiln_code_free(kiln_code *code);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(kiln_code, kiln_code_free)

size_t kiln_code_count(const kiln_code *code);
kiln_token kiln_code_token(const kiln_code *code, size_t at);
/* `words` have spaces between them. */
bool kiln_code_is(const kiln_code *code, size_t at, const char *words);
bool kiln_code_is_name(const kiln_code *code, size_t at);
bool kiln_code_same(const kiln_code *code, size_t a, size_t b);

/* The token that starts there in one of the source's texts; and the reverse. */
size_t kiln_code_find(const kiln_code *code, const char *text, size_t line, size_t column);
kiln_diagnostic kiln_code_place(const kiln_code *code, size_t at);

/* The other bracket of a pair; any other token is its own partner. */
size_t kiln_code_partner(const kiln_code *code, size_t at);
/* The opening bracket of the innermost pair around a token. */
size_t kiln_code_parent(const kiln_code *code, size_t at);

/* NULL when there is none. */
const kiln_code_unit *kiln_code_unit_at(const kiln_code *code, size_t at);
const kiln_code_unit *kiln_code_unit_named(const kiln_code *code, kiln_token name);

/* From `start` to the next comma or semicolon, or the bracket that closes around it. */
kiln_token_span kiln_code_expression(const kiln_code *code, size_t start);
/* Of the call or definition whose name is at `name`; empty when it has too few. */
kiln_token_span kiln_code_argument(const kiln_code *code, size_t name, size_t index);

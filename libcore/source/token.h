/* Splitting OpenCL C into tokens, without preprocessing it. Comments are dropped. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    KILN_TOKEN_END,
    KILN_TOKEN_NAME,
    KILN_TOKEN_NUMBER,
    KILN_TOKEN_STRING,
    KILN_TOKEN_SYMBOL,        /* one character */
    KILN_TOKEN_DIRECTIVE,     /* the word after a line's leading '#' */
    KILN_TOKEN_DIRECTIVE_END, /* the end of that line */
} kiln_token_kind;

typedef struct {
    kiln_token_kind kind;
    const char *text;
    size_t length;
} kiln_token;

/* Start with {text}. A copy resumes from the same place. */
typedef struct {
    const char *at;
    bool in_directive;
} kiln_lexer;

kiln_token kiln_lexer_next(kiln_lexer *lexer);
kiln_token kiln_lexer_peek(kiln_lexer lexer);
void kiln_lexer_skip_directive(kiln_lexer *lexer);

kiln_token kiln_token_of_name(const char *name);

bool kiln_token_is(kiln_token token, const char *text);
bool kiln_token_is_symbol(kiln_token token, char symbol);
/* `words` have spaces between them. */
bool kiln_token_is_among(kiln_token token, const char *words);
bool kiln_token_starts_with(kiln_token token, const char *prefix);
/* Orders by text. */
int kiln_token_compare(kiln_token a, kiln_token b);

/* Lists of tokens, with what the preprocessor can do to them apart from macros. */
#pragma once

#include "base/pool.h"
#include "source/token.h"

/* A word of the kind KILN_TOKEN_END marks where the innermost open macro's expansion stops. */
typedef struct kiln_word {
    kiln_token token;
    bool spaced; /* after a space */
    bool inert;  /* it named a macro within that macro, and never expands */
    struct kiln_word *next;
} kiln_word;

typedef struct {
    kiln_word *first;
    kiln_word *last;
} kiln_phrase;

/* Makes a bounded number of words. A failure is remembered, to be checked once. */
typedef struct {
    kiln_pool *pool;
    size_t count;
    bool failed;
} kiln_words;

bool kiln_word_is(const kiln_word *at, const char *text);

void kiln_words_append(kiln_words *self, kiln_phrase *out, kiln_word model);

/* `spaced` is for the first of them. */
void kiln_words_append_all(kiln_words *self, kiln_phrase *out, const kiln_word *first, bool spaced);

kiln_word *kiln_words_split(kiln_words *self, const char *text);

/* The next ">", or NULL. */
const kiln_word *kiln_word_closing(const kiln_word *at);

/* On the line of the #include itself, clang takes <name.h> whole, even as a macro's argument. */
kiln_word *kiln_words_split_operand(kiln_words *self, const char *text);

/* Up to `end`, with one space wherever there was any. */
const char *kiln_words_spell(kiln_words *self, const kiln_word *first, const kiln_word *end);

/* Quotes and backslashes would be escaped, which makes no file's name. */
kiln_word *kiln_words_stringize(kiln_words *self, const kiln_word *first);

/* Fails unless the two make one token. */
void kiln_words_paste(kiln_words *self, kiln_word *left, const kiln_word *right);

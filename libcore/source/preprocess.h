/* A source's tokens as its compiler would see them: with macros expanded, headers in their places,
 * and without what #if leaves out. A driver may know macros that Kiln does not, so they are grounds
 * for guesses only, or for questions to the compiler. */
#pragma once

#include "source/source.h"
#include "source/token.h"

typedef struct {
    const kiln_token *items;
    size_t count;
} kiln_tokens;

/* They live in `pool`. Past a bound on the work, the rest of the source is left out. */
kiln_tokens kiln_preprocess(kiln_pool *pool, const kiln_source *source);

typedef struct {
    /* For each #if, #elif and #else that is tried. `open` is as in a kiln_macro_table. */
    void (*tries)(void *user_data, size_t file, kiln_token word, bool holds, const char *open);
    void (*reads)(void *user_data, size_t file);
    void *user_data;
} kiln_preprocess_watcher;

/* Follows the directives alone, and makes no tokens. */
void kiln_preprocess_watch(kiln_pool *pool, const kiln_source *source,
                           const kiln_preprocess_watcher *watcher);

/* Of the kind KILN_TOKEN_END past either end. */
static inline kiln_token kiln_tokens_at(const kiln_tokens *tokens, size_t at)
{
    return at < tokens->count ? tokens->items[at] : (kiln_token){KILN_TOKEN_END, "", 0};
}

static inline bool kiln_tokens_have(const kiln_tokens *tokens, size_t at, const char *words)
{
    return kiln_token_is_among(kiln_tokens_at(tokens, at), words);
}

static inline bool kiln_tokens_have_name(const kiln_tokens *tokens, size_t at)
{
    return kiln_tokens_at(tokens, at).kind == KILN_TOKEN_NAME;
}

/* Where the other bracket of a pair stands; past the end when there is none. */
size_t kiln_tokens_partner(const kiln_tokens *tokens, size_t at);

/* Expanding macros as the preprocessor would. */
#pragma once

#include "source/links.h"
#include "source/words.h"

/* What follows the name in the macro's definition; NULL when it has none. */
typedef const char *(*kiln_macro_lookup)(void *user_data, kiln_token name, bool is_called);

/* `words` themselves where their macros are too intricate. `work` grows as below. */
const kiln_word *kiln_expand_words(kiln_pool *pool, const kiln_word *words,
                                   kiln_macro_lookup lookup, void *user_data, size_t *work);

/* Fills in the choice's name. False when the operand gives none, or is too intricate. `work` grows
 * with the tokens that it took. */
bool kiln_expand_header_name(kiln_pool *pool, const char *operand, kiln_macro_lookup lookup,
                             void *user_data, kiln_link_choice *choice, size_t *work);

/* The macros in force at one place in a source. */
#pragma once

#include "source/words.h"

#define KILN_MACRO_BUCKETS 1024

typedef struct {
    kiln_pool *pool;
    size_t work;      /* grows with the words that expansions take */
    const char *open; /* unless NULL, a name list that gains what conditions find undefined */
    const struct kiln_macro *buckets[KILN_MACRO_BUCKETS];
} kiln_macro_table;

/* `text` is what follows the name, to the end of its line; NULL undefines it. */
void kiln_macro_table_put(kiln_macro_table *table, kiln_token name, const char *text);
/* Each " -D NAME=VALUE". */
void kiln_macro_table_put_options(kiln_macro_table *table, const char *options);
bool kiln_macro_table_has(const kiln_macro_table *table, kiln_token name);
/* The same, for a condition. */
bool kiln_macro_table_ask(kiln_macro_table *table, kiln_token name);

/* The words as they are, where their macros are too intricate. */
const kiln_word *kiln_macro_table_expand(kiln_macro_table *table, kiln_pool *scratch,
                                         const kiln_word *words);
/* Whether the rest of an #if line holds. What Kiln cannot work out does not. */
bool kiln_macro_table_test(kiln_macro_table *table, const char *condition);

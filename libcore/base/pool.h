/* Memory that is released all at once, with the object that owns the pool. A failure is
 * remembered in `exhausted`, so that code which only gathers text can check once, at its end. */
#pragma once

#include "base/text.h"

typedef struct {
    struct kiln_pool_block *blocks;
    bool exhausted;
} kiln_pool;

void kiln_pool_clear(kiln_pool *pool);

/* Zeroed; NULL on failure. */
void *kiln_pool_alloc(kiln_pool *pool, size_t count, size_t size);

/* NULL on failure. */
void *kiln_pool_copy(kiln_pool *pool, const void *items, size_t count, size_t size);

/* These give "" on failure. */
const char *kiln_pool_text(kiln_pool *pool, const char *text, size_t length);
const char *kiln_pool_string(kiln_pool *pool, const char *text); /* NULL stays NULL */
const char *kiln_pool_print(kiln_pool *pool, const char *format, ...) KILN_PRINTF(2, 3);

/* Returns `items` with a copy of `item` at its end, moved if need be. On failure the item is
 * dropped. The array must have been built by this function alone. */
void *kiln_pool_append(kiln_pool *pool, const void *items, size_t *count, const void *item,
                       size_t size);

#define KILN_APPEND(pool, items, count, item)                                                      \
    ((items) = kiln_pool_append(pool, items, &(count), &(item), sizeof(item)))

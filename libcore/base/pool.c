#include "base/pool.h"

#include "base/size.h"

#include <stdlib.h>
#include <string.h>

struct kiln_pool_block {
    struct kiln_pool_block *next;
    max_align_t data[];
};

void kiln_pool_clear(kiln_pool *pool)
{
    while (pool->blocks) {
        struct kiln_pool_block *block = pool->blocks;
        pool->blocks = block->next;
        free(block);
    }
    pool->exhausted = false;
}

void *kiln_pool_alloc(kiln_pool *pool, size_t count, size_t size)
{
    const size_t bytes = kiln_size_times(count, size);
    struct kiln_pool_block *block = bytes < SIZE_MAX / 2 ? calloc(1, sizeof *block + bytes) : NULL;
    if (!block) {
        pool->exhausted = true;
        return NULL;
    }
    block->next = pool->blocks;
    pool->blocks = block;
    return block->data;
}

void *kiln_pool_copy(kiln_pool *pool, const void *items, size_t count, size_t size)
{
    void *copy = kiln_pool_alloc(pool, count, size);
    return copy && count > 0 ? memcpy(copy, items, count * size) : copy;
}

const char *kiln_pool_text(kiln_pool *pool, const char *text, size_t length)
{
    char *copy = kiln_pool_alloc(pool, length + 1, 1);
    return copy ? memcpy(copy, text, length) : "";
}

const char *kiln_pool_string(kiln_pool *pool, const char *text)
{
    return text ? kiln_pool_text(pool, text, strlen(text)) : NULL;
}

const char *kiln_pool_print(kiln_pool *pool, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const size_t size = kiln_vprint(NULL, 0, format, args) + 1;
    va_end(args);
    char *text = kiln_pool_alloc(pool, size, 1);
    if (!text)
        return "";
    va_start(args, format);
    kiln_vprint(text, size, format, args);
    va_end(args);
    return text;
}

void *kiln_pool_append(kiln_pool *pool, const void *items, size_t *count, const void *item,
                       size_t size)
{
    char *grown = (char *)items;
    const bool full = (*count & (*count - 1)) == 0; /* capacities are powers of two */
    if (full) {
        grown = kiln_pool_alloc(pool, *count ? *count * 2 : 1, size);
        if (!grown)
            return (void *)items;
        if (*count)
            memcpy(grown, items, *count * size);
    }
    memcpy(grown + (*count)++ * size, item, size);
    return grown;
}

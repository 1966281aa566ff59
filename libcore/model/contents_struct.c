/* Contents that are one field of other contents, or that are put together from fields. */
#include "base/error.h"
#include "base/size.h"
#include "model/contents.h"

#include <string.h>

enum {
    BLOCK = 1024
};

bool kiln_contents_fill_field(const kiln_contents *contents, size_t first, size_t count,
                              size_t strict_count, char *values, kiln_error *error)
{
    const kiln_leaf *leaf = contents->field.leaf;
    const size_t size = kiln_scalar_size(leaf->type.scalar);
    const size_t last_byte = kiln_leaf_place(leaf, first + count - 1) + size;
    const size_t strict_bytes = kiln_size_times(strict_count / leaf->type.components, leaf->stride);
    char window[4 * BLOCK];
    size_t start = 0;
    size_t end = 0;
    for (size_t k = 0; k < count; k++) {
        const size_t at = kiln_leaf_place(leaf, first + k);
        if (at + size > end) {
            start = at;
            end = kiln_size_min(at + sizeof window, last_byte);
            if (!kiln_contents_fill(contents->field.of, start, end - start, strict_bytes, window,
                                    error))
                return false;
        }
        memcpy(values + k * size, window + (at - start), size);
    }
    return true;
}

/* Some of an array of structs, which may start and end inside a number. */
typedef struct {
    char *bytes;
    size_t first;
    size_t end;
    size_t strict_count; /* structs */
} stretch;

static void put(const stretch *into, size_t at, const char *number, size_t size)
{
    const size_t from = kiln_size_max(at, into->first);
    const size_t to = kiln_size_min(at + size, into->end);
    if (from < to)
        memcpy(into->bytes + (from - into->first), number + (from - at), to - from);
}

static bool overlay(const stretch *into, const kiln_leaf *leaf, const kiln_contents *own,
                    kiln_error *error)
{
    const size_t size = kiln_scalar_size(leaf->type.scalar);
    const size_t end = kiln_leaf_index_from(leaf, into->end + size - 1);
    double block[BLOCK]; /* room for any scalar type */
    for (size_t first = kiln_leaf_index_from(leaf, into->first); first < end; first += BLOCK) {
        const size_t count = kiln_size_min(BLOCK, end - first);
        if (!kiln_contents_fill(own, first, count,
                                kiln_size_times(into->strict_count, leaf->type.components), block,
                                error)) {
            kiln_error_append(error, " That is for the field %s.", leaf->name);
            return false;
        }
        for (size_t k = 0; k < count; k++)
            put(into, kiln_leaf_place(leaf, first + k), (const char *)block + k * size, size);
    }
    return true;
}

bool kiln_contents_fill_struct(const kiln_contents *contents, size_t first, size_t count,
                               size_t strict_count, char *bytes, kiln_error *error)
{
    const kiln_layout *layout = contents->parts.layout;
    const stretch into = {bytes, first, first + count, strict_count / layout->root.size};
    bool ok = kiln_contents_fill(contents->parts.base, first, count, strict_count, bytes, error);
    for (size_t i = 0; ok && i < layout->leaf_count; i++)
        ok = !contents->parts.fields[i] ||
             overlay(&into, &layout->leaves[i], contents->parts.fields[i], error);
    return ok;
}

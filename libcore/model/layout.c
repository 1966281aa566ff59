#include "model/layout.h"

#include "base/bounds.h"
#include "base/size.h"

#include <string.h>

/* The members from the root down to a leaf. */
typedef struct path {
    const kiln_member *member;
    const struct path *outer; /* NULL for the root */
} path;

size_t kiln_member_items(const kiln_member *member)
{
    size_t items = 1;
    for (size_t axis = 0; axis < member->rank; axis++)
        items = kiln_size_times(items, member->lengths[axis]);
    return items;
}

static size_t offset_of_item(const path *at, size_t item)
{
    if (!at)
        return 0;
    const size_t items = kiln_member_items(at->member);
    return at->member->offset + item % items * at->member->size +
           offset_of_item(at->outer, item / items);
}

static void add_leaf(kiln_pool *pool, kiln_layout *layout, const path *at, const char *name)
{
    const kiln_type item = at->member->type;
    kiln_leaf leaf = {name, item, .stride = layout->root.size, at->member->is_swapped};
    leaf.type.is_list = item.opaque;
    for (const path *each = at; each; each = each->outer) {
        leaf.type.components =
            kiln_size_times(leaf.type.components, kiln_member_items(each->member));
        leaf.type.is_list |= each->member->rank > 0;
    }
    const size_t count = leaf.type.components;
    layout->numbers = kiln_size_plus(layout->numbers, count);
    size_t *offsets = count && layout->numbers <= KILN_MAX_STRUCT_NUMBERS
                          ? kiln_pool_alloc(pool, count, sizeof *offsets)
                          : NULL;
    for (size_t k = 0; offsets && k < count; k++)
        offsets[k] = offset_of_item(at, k / item.components) +
                     k % item.components * kiln_scalar_size(item.scalar);
    if ((leaf.offsets = offsets))
        KILN_APPEND(pool, layout->leaves, layout->leaf_count, leaf);
}

static void add_members(kiln_pool *pool, kiln_layout *layout, const path *at, const char *prefix)
{
    for (size_t i = 0; i < at->member->member_count && layout->leaf_count <= KILN_MAX_FIELDS; i++) {
        const path inner = {&at->member->members[i], at};
        const char *name =
            kiln_pool_print(pool, "%s%s%s", prefix, *prefix ? "." : "", inner.member->name);
        (inner.member->members ? add_members : add_leaf)(pool, layout, &inner, name);
    }
}

void kiln_layout_flatten(kiln_pool *pool, kiln_layout *layout)
{
    *layout = (kiln_layout){layout->root, .why_not = layout->why_not};
    add_members(pool, layout, &(path){&layout->root, NULL}, "");
    if (layout->leaf_count > KILN_MAX_FIELDS || layout->numbers > KILN_MAX_STRUCT_NUMBERS ||
        pool->exhausted)
        *layout = (kiln_layout){layout->root, .why_not = "it has too many fields or numbers"};
}

const kiln_leaf *kiln_layout_leaf(const kiln_layout *layout, const char *name)
{
    for (size_t i = 0; i < layout->leaf_count; i++)
        if (strcmp(layout->leaves[i].name, name) == 0)
            return &layout->leaves[i];
    return NULL;
}

size_t kiln_leaf_place(const kiln_leaf *leaf, size_t index)
{
    const size_t components = leaf->type.components;
    return index / components * leaf->stride + leaf->offsets[index % components];
}

size_t kiln_leaf_index_from(const kiln_leaf *leaf, size_t byte)
{
    size_t low = 0;
    for (size_t high = leaf->type.components; low < high;) {
        const size_t middle = (low + high) / 2;
        if (leaf->offsets[middle] + kiln_scalar_size(leaf->type.scalar) <= byte % leaf->stride)
            low = middle + 1;
        else
            high = middle;
    }
    return byte / leaf->stride * leaf->type.components + low;
}

void kiln_leaf_gather(const kiln_leaf *leaf, const void *structs, size_t count, void *values)
{
    const size_t size = kiln_scalar_size(leaf->type.scalar);
    char *out = values;
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < leaf->type.components; k++, out += size)
            memcpy(out, (const char *)structs + i * leaf->stride + leaf->offsets[k], size);
}

void kiln_leaf_scatter(const kiln_leaf *leaf, const void *values, size_t count, void *structs)
{
    const size_t size = kiln_scalar_size(leaf->type.scalar);
    const char *in = values;
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < leaf->type.components; k++, in += size)
            memcpy((char *)structs + i * leaf->stride + leaf->offsets[k], in, size);
}

const kiln_leaf *kiln_type_moved_field(kiln_type a, kiln_type b)
{
    for (size_t i = 0; b.layout && i < kiln_type_field_count(a); i++) {
        const kiln_leaf *own = &a.layout->leaves[i];
        const kiln_leaf *other = kiln_layout_leaf(b.layout, own->name);
        if (other && (!kiln_type_equal(own->type, other->type) ||
                      memcmp(own->offsets, other->offsets,
                             own->type.components * sizeof *own->offsets) != 0))
            return own;
    }
    return NULL;
}

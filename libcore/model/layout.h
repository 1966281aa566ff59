/* Where a struct's fields lie. It is declared as a tree of members, and used as a list of leaves.
 */
#pragma once

#include "base/pool.h"
#include "model/type.h"

#define KILN_MEMBER_MOST_AXES 4

typedef struct kiln_member {
    const char *name;
    size_t offset; /* in the struct that has it */
    size_t size;   /* of one item */
    size_t rank;   /* of an array of them */
    size_t lengths[KILN_MEMBER_MOST_AXES];
    kiln_type type;              /* of one item; opaque for a struct, and for what is no number */
    bool is_swapped;             /* in a file of the other byte order */
    struct kiln_member *members; /* of a struct */
    size_t member_count;
} kiln_member;

/* All the numbers of one name, through any arrays on the way to it. */
typedef struct {
    const char *name;      /* such as "inner.x" */
    kiln_type type;        /* of all of them together */
    const size_t *offsets; /* of each component; they ascend */
    size_t stride;         /* the size of the whole struct */
    bool is_swapped;
} kiln_leaf;

struct kiln_layout {
    kiln_member root;
    const kiln_leaf *leaves;
    size_t leaf_count;
    size_t numbers;      /* the components of all its leaves */
    const char *why_not; /* static: why it has no leaves, and is only bytes */
};

/* Lists the leaves of its root, in `pool`. Past the stated limits it gets none. */
void kiln_layout_flatten(kiln_pool *pool, kiln_layout *layout);
/* NULL when there is none. */
const kiln_leaf *kiln_layout_leaf(const kiln_layout *layout, const char *name);
size_t kiln_member_items(const kiln_member *member);

static inline size_t kiln_type_field_count(kiln_type type)
{
    return type.layout ? type.layout->leaf_count : 0;
}

/* The first field of `a` that `b` has too, but elsewhere or of another type; NULL for none. */
const kiln_leaf *kiln_type_moved_field(kiln_type a, kiln_type b);

/* Among an array of structs: the byte at which a component starts, and the first component that
 * reaches a byte. */
size_t kiln_leaf_place(const kiln_leaf *leaf, size_t index);
size_t kiln_leaf_index_from(const kiln_leaf *leaf, size_t byte);

/* Between `count` structs and the leaf's dense values. */
void kiln_leaf_gather(const kiln_leaf *leaf, const void *structs, size_t count, void *values);
void kiln_leaf_scatter(const kiln_leaf *leaf, const void *values, size_t count, void *structs);

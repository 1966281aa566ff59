/* Structs as NumPy's records. Fields lie where the device has them, and padding is zero. */
#include "workbench/cleanup.h"
#include "workbench/data/npy_header.h"
#include "workbench/data/structs.h"

/* NumPy has no gaps inside an array, so those of three-component vectors move to its end. */
static kiln_member without_gaps(kiln_pool *pool, kiln_member member)
{
    if (!member.members) {
        member.size = kiln_type_dense_size(member.type);
        return member;
    }
    member.members =
        kiln_must(kiln_pool_copy(pool, member.members, member.member_count, sizeof member));
    for (size_t i = 0; i < member.member_count; i++)
        member.members[i] = without_gaps(pool, member.members[i]);
    return member;
}

static void describe_record(GString *text, const kiln_member *record);

static void describe_member(GString *text, const kiln_member *member)
{
    g_string_append_printf(text, "('%s', ", member->name);
    if (member->members)
        describe_record(text, member);
    else
        g_string_append(text, kiln_npy_dtype_name(member->type.scalar).text);
    const bool has_lanes = !member->members && member->type.components > 1;
    g_string_append(text, member->rank || has_lanes ? ", (" : "");
    for (size_t axis = 0; axis < member->rank + has_lanes; axis++)
        g_string_append_printf(
            text, "%zu,", axis < member->rank ? member->lengths[axis] : member->type.components);
    g_string_append(text, member->rank || has_lanes ? ")), " : "), ");
}

static void describe_padding(GString *text, size_t from, size_t to)
{
    if (to > from)
        g_string_append_printf(text, "('', '|V%zu'), ", to - from);
}

static void describe_record(GString *text, const kiln_member *record)
{
    size_t end = 0;
    g_string_append_c(text, '[');
    for (const kiln_member *each = record->members; each < record->members + record->member_count;
         each++) {
        describe_padding(text, end, each->offset);
        describe_member(text, each);
        end = each->offset + each->size * kiln_member_items(each);
    }
    describe_padding(text, end, record->size);
    g_string_append_c(text, ']');
}

static void copy_field(const kiln_leaf *from, const kiln_leaf *to, const kiln_data *data,
                       char *records)
{
    const size_t size = kiln_scalar_size(from->type.scalar);
    for (size_t start = 0; start < data->count; start += from->stride)
        for (size_t k = 0; k < from->type.components; k++)
            memcpy(records + start + to->offsets[k],
                   (const char *)data->values + start + from->offsets[k], size);
}

GBytes *kiln_npy_encode_structs(const char *name, kiln_type type, const kiln_data *data,
                                kiln_error *error)
{
    g_auto(kiln_pool) pool = {0};
    kiln_layout saved = {.root = without_gaps(&pool, type.layout->root)};
    kiln_layout_flatten(&pool, &saved);
    kiln_must(pool.exhausted ? NULL : &saved);
    g_autoptr(GString) dtype = g_string_new(NULL);
    describe_record(dtype, &saved.root);
    const kiln_npy_shape shape = kiln_npy_shape_of(type, data);
    g_autoptr(GString) header = kiln_npy_header_format(dtype->str, &shape);
    char *bytes = kiln_codec_pages(name, header->len + data->count, 1, error);
    if (!bytes)
        return NULL;
    memcpy(bytes, header->str, header->len);
    for (size_t i = 0; i < saved.leaf_count; i++)
        copy_field(&type.layout->leaves[i], &saved.leaves[i], data, bytes + header->len);
    return kiln_codec_bytes(bytes, header->len + data->count);
}

const char *kiln_npy_struct_dtype(kiln_pool *pool, kiln_type type)
{
    g_auto(kiln_pool) scratch = {0};
    kiln_layout saved = {.root = without_gaps(&scratch, type.layout->root)};
    kiln_layout_flatten(&scratch, &saved);
    kiln_must(scratch.exhausted ? NULL : &saved);
    for (size_t i = 0; i < saved.leaf_count; i++)
        if (memcmp(saved.leaves[i].offsets, type.layout->leaves[i].offsets,
                   saved.leaves[i].type.components * sizeof *saved.leaves[i].offsets) != 0)
            return NULL;
    g_autoptr(GString) dtype = g_string_new(NULL);
    describe_record(dtype, &saved.root);
    return kiln_pool_string(pool, dtype->str);
}

/* NumPy's arrays as structs: records by their fields' names, and plain numbers in order. */
#include "base/bounds.h"
#include "base/error.h"
#include "base/host.h"
#include "model/value.h"
#include "workbench/cleanup.h"
#include "workbench/data/npy_header.h"
#include "workbench/data/structs.h"

typedef struct {
    const char *name;
    const void *bytes;
    size_t size;
    kiln_type type;
    kiln_layout own; /* of the file's records */
    const kiln_leaf *sources[KILN_MAX_FIELDS];
    bool has_field[KILN_MAX_FIELDS];
    size_t found;
    bool is_in_place; /* all that were found lie as in the struct */
} matching;

static bool read_bytes(const matching *self, const char *caveat, kiln_data *data, kiln_error *error)
{
    if (!kiln_npy_decode(self->name, self->bytes, self->size, kiln_structs_as_bytes(self->type),
                         data, error))
        return false;
    data->caveat = caveat;
    return true;
}

/* A vector of three may be written with the room of four that it takes. */
static size_t source_index(const kiln_leaf *source, const kiln_leaf *leaf, size_t index)
{
    return source->type.components == leaf->type.components ? index : index / 3 * 4 + index % 3;
}

static bool suits(const kiln_leaf *source, const kiln_leaf *leaf)
{
    const size_t count = leaf->type.components;
    const bool has_threes = kiln_type_is_padded(leaf->type) ||
                            (count > 3 && leaf->offsets[3] - leaf->offsets[0] ==
                                              4 * kiln_scalar_size(leaf->type.scalar));
    return source && (!source->type.opaque || leaf->type.opaque) &&
           (source->type.components == count ||
            (has_threes && 3 * source->type.components == 4 * count));
}

static bool lies_alike(const kiln_leaf *source, const kiln_leaf *leaf)
{
    bool alike = source->type.scalar == leaf->type.scalar && !source->is_swapped;
    for (size_t k = 0; alike && k < leaf->type.components; k++)
        alike = source->offsets[source_index(source, leaf, k)] == leaf->offsets[k];
    return alike;
}

static void match(matching *self)
{
    const kiln_layout *layout = self->type.layout;
    self->is_in_place = self->own.root.size == layout->root.size;
    for (size_t i = 0; i < layout->leaf_count; i++) {
        const kiln_leaf *source = kiln_layout_leaf(&self->own, layout->leaves[i].name);
        if (!suits(source, &layout->leaves[i]))
            continue;
        self->sources[i] = source;
        self->has_field[i] = true;
        self->found++;
        self->is_in_place &= lies_alike(source, &layout->leaves[i]);
    }
}

static bool copy_field(const matching *self, const kiln_leaf *source, const kiln_leaf *leaf,
                       const kiln_data *records, const kiln_data *data, kiln_error *error)
{
    const size_t count = data->count / leaf->stride * leaf->type.components;
    for (size_t k = 0; source && k < count; k++) {
        const char *at =
            (const char *)records->values + kiln_leaf_place(source, source_index(source, leaf, k));
        if (!kiln_structs_put(self->name, data, leaf, k,
                              kiln_structs_number(at, source->type.scalar, source->is_swapped),
                              error))
            return false;
    }
    return true;
}

/* `each` is how the file's items are to be read. */
static bool convert(const matching *self, kiln_type each, const char *caveat, kiln_data *data,
                    kiln_error *error)
{
    const kiln_layout *layout = self->type.layout;
    kiln_data records;
    if (!kiln_npy_decode(self->name, self->bytes, self->size, each, &records, error))
        return false;
    kiln_data made = {0};
    bool ok = kiln_structs_new(self->name, layout, records.count / each.components, self->has_field,
                               &made, error);
    for (size_t i = 0; ok && i < layout->leaf_count; i++)
        ok = copy_field(self, self->sources[i], &layout->leaves[i], &records, &made, error);
    made.columns = records.columns;
    made.caveat = caveat;
    if (ok)
        *data = made;
    else
        kiln_pages_free(made.pages);
    kiln_pages_free(records.pages);
    return ok;
}

static bool refuse_names(const matching *self, kiln_error *error)
{
    const kiln_layout *layout = self->type.layout;
    size_t missing = 0;
    while (self->has_field[missing])
        missing++;
    const kiln_leaf *leaf = &layout->leaves[missing];
    (void)kiln_refuse(error, "%s has no field “%s” of %zu number%s. It has", self->name, leaf->name,
                      leaf->type.components, kiln_plural(leaf->type.components));
    for (size_t i = 0; i < self->own.leaf_count; i++)
        kiln_error_append(
            error, "%s %s", i ? "," : "",
            kiln_codec_excerpt(self->own.leaves[i].name, strlen(self->own.leaves[i].name)).text);
    kiln_error_append(error, "%s", self->own.leaf_count ? "." : " none.");
    kiln_structs_list_fields(layout, error);
    return false;
}

static bool read_records(matching *self, bool is_swapped, kiln_data *data, kiln_error *error)
{
    match(self);
    const bool has_all = self->found == self->type.layout->leaf_count;
    const bool has_others = self->found < self->own.leaf_count;
    if (has_all && !has_others && self->is_in_place)
        return read_bytes(self, NULL, data, error);
    if (has_all || (self->found > 0 && !has_others))
        return convert(self, (kiln_type){KILN_UCHAR, self->own.root.size, true, .is_list = true},
                       has_others ? KILN_CAVEAT_SPARE_FIELDS : NULL, data, error);
    return self->is_in_place && !is_swapped
               ? read_bytes(self,
                            "its fields are not named as the struct's are, so its records were "
                            "taken as bytes.",
                            data, error)
               : refuse_names(self, error);
}

static bool holds_only(const kiln_layout *layout, kiln_scalar scalar)
{
    for (size_t i = 0; i < layout->leaf_count; i++)
        if (layout->leaves[i].type.scalar != scalar)
            return false;
    return true;
}

/* A row of the file is then a record of the same fields, with no gaps. */
static void lay_out_row(matching *self, kiln_pool *pool, kiln_scalar scalar)
{
    const kiln_layout *layout = self->type.layout;
    const size_t size = kiln_scalar_size(scalar);
    size_t *offsets = kiln_must(kiln_pool_alloc(pool, layout->numbers, sizeof *offsets));
    for (size_t k = 0; k < layout->numbers; k++)
        offsets[k] = k * size;
    for (size_t i = 0; i < layout->leaf_count; offsets += layout->leaves[i++].type.components) {
        const kiln_leaf source = {"",
                                  {scalar, .components = layout->leaves[i].type.components},
                                  offsets,
                                  .stride = layout->numbers * size};
        self->sources[i] = kiln_must(kiln_pool_copy(pool, &source, 1, sizeof source));
        self->has_field[i] = true;
    }
}

static bool read_numbers(matching *self, kiln_pool *pool, const kiln_data_form *form,
                         kiln_data *data, kiln_error *error)
{
    const kiln_layout *layout = self->type.layout;
    const size_t size = kiln_scalar_size(form->scalar);
    const size_t last = form->rank ? form->lengths[form->rank - 1] : 1;
    if (last * size % layout->root.size == 0 &&
        (size == 1 || (last != layout->numbers && holds_only(layout, form->scalar))))
        return read_bytes(self, NULL, data, error);
    if (form->rank > 1 ? last != layout->numbers : last % layout->numbers != 0) {
        (void)kiln_refuse(error,
                          "%s has %zu number%s along its last axis, and the struct takes %zu.",
                          self->name, last, kiln_plural(last), layout->numbers);
        kiln_structs_list_fields(layout, error);
        return false;
    }
    lay_out_row(self, pool, form->scalar);
    const bool may_be_bits = !kiln_scalar_is_real(form->scalar) &&
                             !holds_only(layout, form->scalar) &&
                             last * size % layout->root.size == 0;
    return convert(self, (kiln_type){form->scalar, layout->numbers, .is_list = true},
                   may_be_bits ? "its numbers were converted to the struct's fields, in order. If "
                                 "they are its bits, save them as uint8."
                               : NULL,
                   data, error);
}

bool kiln_npy_decode_structs(const char *name, const void *bytes, size_t size, kiln_type type,
                             kiln_data *data, kiln_error *error)
{
    g_auto(kiln_pool) pool = {0};
    matching self = {name, bytes, size, .type = type};
    kiln_data_form form;
    if (kiln_npy_describe(bytes, size, &form))
        return read_numbers(&self, &pool, &form, data, error);
    kiln_npy_header header;
    if (!kiln_npy_header_parse(name, bytes, size, &pool, &header, error))
        return false;
    if (header.dtype.kind != 'V' || header.dtype.size == 0)
        return read_bytes(&self, NULL, data, error); /* to say what is wrong with it */
    self.own.root = (kiln_member){.size = header.dtype.size,
                                  .members = header.dtype.members,
                                  .member_count = header.dtype.member_count};
    kiln_layout_flatten(&pool, &self.own);
    return read_records(&self, header.dtype.swapped, data, error);
}

#include "workbench/data/structs.h"

#include "base/error.h"
#include "base/size.h"
#include "model/value.h"

bool kiln_structs_new(const char *name, const kiln_layout *layout, size_t count,
                      const bool *has_field, kiln_data *data, kiln_error *error)
{
    const size_t bytes = kiln_size_times(count, layout->root.size);
    char *pages = kiln_codec_pages(name, kiln_size_plus(bytes, layout->leaf_count), 1, error);
    if (!pages)
        return false;
    *data = (kiln_data){pages, bytes, .pages = pages};
    if (has_field)
        data->has_field = memcpy(pages + bytes, has_field, layout->leaf_count);
    return true;
}

bool kiln_structs_put(const char *name, const kiln_data *data, const kiln_leaf *leaf, size_t index,
                      kiln_value value, kiln_error *error)
{
    const kiln_scalar scalar = leaf->type.scalar;
    double stored = 0; /* room for any scalar type */
    if (!kiln_value_store(value, scalar, &stored, 0))
        return kiln_refuse(error, "%s, element %zu: %s does not fit the field %s, of type %s.",
                           name, index / leaf->type.components, kiln_value_format(value).text,
                           leaf->name, kiln_scalar_name(scalar));
    memcpy((char *)data->pages + kiln_leaf_place(leaf, index), &stored, kiln_scalar_size(scalar));
    return true;
}

kiln_value kiln_structs_number(const char *at, kiln_scalar scalar, bool is_swapped)
{
    const size_t size = kiln_scalar_size(scalar);
    double number = 0; /* room for any scalar type */
    for (size_t i = 0; i < size; i++)
        ((char *)&number)[i] = at[is_swapped ? size - 1 - i : i];
    return kiln_value_load(scalar, &number, 0);
}

void kiln_structs_list_fields(const kiln_layout *layout, kiln_error *error)
{
    kiln_error_append(error, " The struct has");
    for (size_t i = 0; i < layout->leaf_count; i++)
        kiln_error_append(error, " %s %s%s", kiln_type_name(layout->leaves[i].type).text,
                          layout->leaves[i].name, i + 1 < layout->leaf_count ? "," : ".");
}

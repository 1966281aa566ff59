/* Structs as text: a row for each, and a column for each number, under its field's name. */
#include "model/value.h"
#include "workbench/data/csv.h"
#include "workbench/data/structs.h"

char *kiln_csv_heading_for(const kiln_leaf *leaf, size_t component)
{
    return leaf->type.components > 1 ? g_strdup_printf("%s[%zu]", leaf->name, component)
                                     : g_strdup(leaf->name);
}

/* The header, where `element` is NULL. */
static void write_row(GString *text, const kiln_layout *layout, const char *element,
                      const char *separator)
{
    for (const kiln_leaf *leaf = layout->leaves; leaf < layout->leaves + layout->leaf_count;
         leaf++) {
        for (size_t k = 0; k < leaf->type.components; k++) {
            g_autofree char *heading = element ? NULL : kiln_csv_heading_for(leaf, k);
            g_string_append(text, k || leaf > layout->leaves ? separator : "");
            g_string_append(
                text, heading ? heading
                              : kiln_value_format(kiln_structs_number(element + leaf->offsets[k],
                                                                      leaf->type.scalar, false))
                                    .text);
        }
    }
    g_string_append_c(text, '\n');
}

GBytes *kiln_csv_encode_structs(const char *name, kiln_type type, const kiln_data *data,
                                kiln_error *error)
{
    (void)error;
    GString *text = g_string_new(NULL);
    write_row(text, type.layout, NULL, kiln_csv_separator_for(name));
    for (size_t start = 0; start < data->count; start += type.components)
        write_row(text, type.layout, (const char *)data->values + start,
                  kiln_csv_separator_for(name));
    return g_string_free_to_bytes(text);
}

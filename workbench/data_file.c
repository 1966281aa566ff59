#include "workbench/data_file.h"

#include "workbench/file.h"

#include <glib.h>

bool kiln_data_file_load(const char *path, kiln_type type, kiln_data *data, kiln_error *error)
{
    return kiln_data_load_raw(path, type, data, error);
}

bool kiln_data_file_save(const char *path, kiln_type type, const kiln_data *data, kiln_error *error)
{
    const size_t count = data->count / type.components;
    g_autofree void *padded =
        kiln_type_is_padded(type) ? g_malloc_n(count, kiln_type_size(type)) : NULL;
    if (padded)
        kiln_type_pad(type, data->values, count, padded);
    return kiln_file_replace(path, padded ? padded : data->values, count * kiln_type_size(type),
                             error);
}

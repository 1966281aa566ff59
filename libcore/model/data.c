#include "model/data.h"

#include "base/bounds.h"
#include "base/error.h"
#include "base/host.h"

#include <string.h>
#include <strings.h>

/* The front ends decode these. Taken as they are, their headers would pass for numbers. */
static bool is_encoded(const char *path)
{
    static const char *const extensions[] = {".npy", ".csv", ".tsv", ".txt", ".png"};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < KILN_LENGTH(extensions); i++)
        if (strcasecmp(dot, extensions[i]) == 0)
            return true;
    return false;
}

bool kiln_data_load_raw(const char *path, kiln_type type, kiln_data *data, kiln_error *error)
{
    if (is_encoded(path))
        return kiln_refuse(error, "The library reads only raw bytes, and %s would need decoding.",
                           path);
    size_t size = 0;
    char *bytes = kiln_file_read(path, KILN_MAX_DATA_FILE_BYTES, &size, error);
    if (!bytes)
        return false;
    const size_t element = kiln_type_size(type);
    if (size == 0 || size % element != 0) {
        kiln_pages_free(bytes);
        return kiln_refuse(error, "%s holds %s bytes, and each %s takes %zu. Is it cut short?",
                           path, kiln_format_count(size).text, kiln_type_name(type).text, element);
    }
    const size_t dense = kiln_type_dense_size(type);
    for (size_t k = 0; dense != element && k < size / element; k++)
        memmove(bytes + k * dense, bytes + k * element, dense);
    *data = (kiln_data){.values = bytes, .count = size / element * type.components, .pages = bytes};
    return true;
}

#include "model/data.h"

#include "base/error.h"
#include "base/host.h"

#include <string.h>

bool kiln_data_take_raw(const char *path, char *bytes, size_t size, kiln_type type, kiln_data *data,
                        kiln_error *error)
{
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

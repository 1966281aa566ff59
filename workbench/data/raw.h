/* Files that are read as raw bytes, because their extension names no format. */
#pragma once

#include "model/data.h"

/* As kiln_data_take_raw(), with a caveat for bytes that look like text or another format. */
bool kiln_raw_take(const char *path, char *bytes, size_t size, kiln_type type, kiln_data *data,
                   kiln_error *error);

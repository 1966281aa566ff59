/* Arrays in files. The extension chooses the format. */
#pragma once

#include "model/data.h"

/* Suits kiln_data_load_fn. */
bool kiln_data_file_load(const char *path, kiln_type type, kiln_data *data, kiln_error *error);
bool kiln_data_file_save(const char *path, kiln_type type, const kiln_data *data,
                         kiln_error *error);

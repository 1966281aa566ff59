/* Arrays in files. The extension chooses the format. */
#pragma once

#include "model/files.h"

/* Suits kiln_files.load. */
bool kiln_data_file_load(const kiln_files *files, const char *path, kiln_type type, kiln_data *data,
                         kiln_error *error);
bool kiln_data_file_save(const char *path, kiln_type type, const kiln_data *data,
                         kiln_error *error);

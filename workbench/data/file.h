/* Arrays in files. The extension chooses the format. */
#pragma once

#include "model/files.h"

#include <glib.h>

/* Suits kiln_files.load. */
bool kiln_data_file_load(const kiln_files *files, const char *path, kiln_type type, kiln_data *data,
                         kiln_error *error);
/* As kiln_files.describe, from the start of the file. */
bool kiln_data_file_describe(const char *path, const void *head, size_t size, kiln_data_form *form);
/* The bytes of a file of that name. It takes over the data's pages. */
GBytes *kiln_data_file_encode(const char *path, kiln_type type, const kiln_data *data,
                              kiln_error *error);

/* Refuses the name of a kind of file that holds no array. */
bool kiln_data_file_check_name(const char *path, kiln_error *error);
/* Whether it is named as a data file is and, if there is text in it, that is a table of numbers. */
bool kiln_data_file_is_one(const char *path);

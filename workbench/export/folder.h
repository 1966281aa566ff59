/* The files of an export, gathered so that all of them are written or none. */
#pragma once

#include "source/source.h"

#include <glib.h>

typedef struct {
    char *name;
    GBytes *bytes;
} kiln_export_file;

/* Of kiln_export_file. */
GArray *kiln_export_folder_new(void);

/* Takes over `bytes`. Returns the file's name: `wanted`, with a number if that is taken. */
const char *kiln_export_folder_add(GArray *files, const char *wanted, GBytes *bytes);

/* The source and its headers, side by side, with each #include changed to match. Returns the name
 * of the main file. */
const char *kiln_export_folder_add_source(GArray *files, const kiln_source *source);

/* Makes the folder if need be. Refuses, and writes nothing, when a file there would change. */
bool kiln_export_folder_write(const GArray *files, const char *folder, kiln_error *error);

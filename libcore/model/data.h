/* An array that is held in host memory: a file's, a list's, or another kernel's output. */
#pragma once

#include "model/type.h"

typedef struct {
    const void *values; /* dense, and aligned for their type */
    size_t count;       /* components, so a multiple of the type's */
    size_t columns;     /* elements in a row of 2-D data, else 0 */
    void *pages;        /* for kiln_pages_free(); may be NULL */
} kiln_data;

/* Reads the file as elements of `type`. Its messages name the file. */
typedef bool (*kiln_data_load_fn)(const char *path, kiln_type type, kiln_data *data,
                                  kiln_error *error);

/* The loader for raw bytes, laid out as on the device. */
bool kiln_data_load_raw(const char *path, kiln_type type, kiln_data *data, kiln_error *error);

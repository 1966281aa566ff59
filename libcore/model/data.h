/* An array that is held in host memory: a file's, a list's, or another kernel's output. */
#pragma once

#include "model/type.h"

typedef struct {
    const void *values;    /* dense, and aligned for their type */
    size_t count;          /* components, so a multiple of the type's */
    size_t columns;        /* elements in a row of 2-D data, else 0 */
    void *pages;           /* for kiln_pages_free(); may be NULL */
    const char *caveat;    /* static: how else its file could have been meant; usually NULL */
    size_t rows;           /* in each slice of 3-D data that is handed out, else 0 */
    const bool *has_field; /* for each leaf of a struct, inside `pages`; NULL when it has all */
} kiln_data;

#define KILN_DATA_MOST_AXES 4

/* What a file says of its own numbers, as a .npy or a PNG does. */
typedef struct {
    kiln_scalar scalar;
    size_t rank; /* slowest axis first; further ones are folded into the first */
    size_t lengths[KILN_DATA_MOST_AXES];
    bool is_picture; /* it can be loaded with any channels, and as fractions */
} kiln_data_form;

/* Takes over `bytes`, which are pages laid out as on the device. Messages cite `path`. */
bool kiln_data_take_raw(const char *path, char *bytes, size_t size, kiln_type type, kiln_data *data,
                        kiln_error *error);

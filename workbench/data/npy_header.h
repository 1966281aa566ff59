/* The header of a .npy file, as numpy.lib.format describes it. */
#pragma once

#include "base/text.h"

#include <glib.h>
#include <kiln/error.h>

#define KILN_NPY_MAX_AXES 64 /* NumPy's own limit */

typedef struct {
    size_t rank;
    size_t lengths[KILN_NPY_MAX_AXES + 1]; /* with room for an axis of components */
} kiln_npy_shape;

typedef struct {
    char kind; /* NumPy's letter, such as 'f'; 'V' for records; 0 for a spelling not known here */
    size_t size;
    bool swapped; /* its byte order, or a field's, is not this machine's */
    kiln_label text;
} kiln_npy_dtype;

typedef struct {
    kiln_npy_dtype dtype;
    bool fortran_order;
    kiln_npy_shape shape;
    size_t size; /* the data start here */
} kiln_npy_header;

size_t kiln_npy_count(const kiln_npy_shape *shape);

bool kiln_npy_header_parse(const char *name, const char *bytes, size_t size,
                           kiln_npy_header *header, kiln_error *error);

/* For a C-ordered array in this machine's byte order. */
GString *kiln_npy_header_format(char kind, size_t item_size, const kiln_npy_shape *shape);

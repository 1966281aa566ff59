/* The header of a .npy file, as numpy.lib.format describes it. */
#pragma once

#include <glib.h>
#include <kiln/error.h>

#define KILN_NPY_MAX_AXES 64 /* NumPy's own limit */

typedef struct {
    size_t rank;
    size_t lengths[KILN_NPY_MAX_AXES + 1]; /* with room for an axis of components */
} kiln_npy_shape;

typedef struct {
    char kind;        /* NumPy's letter, such as 'f'; 'V' for a structured dtype */
    size_t item_size; /* 0 for a structured dtype */
    bool swapped;     /* its byte order is not this machine's */
    bool fortran_order;
    kiln_npy_shape shape;
    size_t size; /* the data start here */
} kiln_npy_header;

bool kiln_npy_header_parse(const char *name, const char *bytes, size_t size,
                           kiln_npy_header *header, kiln_error *error);

/* For a C-ordered array in this machine's byte order. */
GString *kiln_npy_header_format(char kind, size_t item_size, const kiln_npy_shape *shape);

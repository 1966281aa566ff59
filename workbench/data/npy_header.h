/* The header of a .npy file, as numpy.lib.format describes it. */
#pragma once

#include "model/data.h"
#include "model/layout.h"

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
    kiln_member *members; /* of a record, without its padding */
    size_t member_count;
} kiln_npy_dtype;

typedef struct {
    kiln_npy_dtype dtype;
    bool fortran_order;
    kiln_npy_shape shape;
    size_t size; /* the data start here */
} kiln_npy_header;

size_t kiln_npy_count(const kiln_npy_shape *shape);

/* A record's members go into `pool`, and are left out where that is NULL. */
bool kiln_npy_header_parse(const char *name, const char *bytes, size_t size, kiln_pool *pool,
                           kiln_npy_header *header, kiln_error *error);

/* The numbers in one item: two for a complex. False for a dtype that is none of Kiln's. */
bool kiln_npy_dtype_numbers(const kiln_npy_dtype *dtype, kiln_type *type);
/* With its quotes, and in this machine's byte order. */
kiln_label kiln_npy_dtype_name(kiln_scalar scalar);
/* Of the elements, without an axis for their components. */
kiln_npy_shape kiln_npy_shape_of(kiln_type type, const kiln_data *data);

/* For a C-ordered array. `dtype` is in Python's words. */
GString *kiln_npy_header_format(const char *dtype, const kiln_npy_shape *shape);
/* Pads such a header to `size`, which is under 32 KiB. False for one that is empty or longer. */
bool kiln_npy_header_lengthen(GString *header, size_t size);

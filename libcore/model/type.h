/* Element types, and moving numbers in and out of them. Arrays on the host are dense: the padding
 * of 3-component vectors exists only on the device. */
#pragma once

#include "base/text.h"

#include <kiln/result.h>

typedef enum {
    KILN_CHAR,
    KILN_UCHAR,
    KILN_SHORT,
    KILN_USHORT,
    KILN_INT,
    KILN_UINT,
    KILN_LONG,
    KILN_ULONG,
    KILN_HALF,
    KILN_FLOAT,
    KILN_DOUBLE,
} kiln_scalar;

#define KILN_SCALAR_COUNT ((size_t)KILN_DOUBLE + 1)

typedef struct kiln_layout kiln_layout;

typedef struct {
    kiln_scalar scalar;
    size_t components;
    bool opaque;               /* a struct: `components` bytes of KILN_UCHAR */
    bool is_list;              /* a field that is an array, or lies in one; never padded */
    const kiln_layout *layout; /* of a struct, or NULL: see layout.h. It belongs to a program */
} kiln_type;

const char *kiln_scalar_name(kiln_scalar scalar);
size_t kiln_scalar_size(kiln_scalar scalar);
bool kiln_scalar_is_real(kiln_scalar scalar);
double kiln_scalar_lowest(kiln_scalar scalar);
double kiln_scalar_highest(kiln_scalar scalar);
/* The gap above 1, and the smallest normal number. Both are 0 for integers. */
double kiln_scalar_epsilon(kiln_scalar scalar);
double kiln_scalar_tiny(kiln_scalar scalar);

void kiln_scalar_load(kiln_scalar scalar, const void *data, size_t count, double *numbers);
/* Drops fractions as C does, and saturates. Returns the index of the first number that does not
 * fit, or `count` when all do. */
size_t kiln_scalar_store(kiln_scalar scalar, const double *numbers, size_t count, void *data);

/* Knows "float", "uchar3", "unsigned int", "int[5]" and the like, but no typedefs. */
bool kiln_type_parse(const char *name, kiln_type *type);
kiln_label kiln_type_name(kiln_type type);
bool kiln_type_equal(kiln_type a, kiln_type b);
/* char, uchar, or a vector of those. */
bool kiln_type_is_bytes(kiln_type type);
bool kiln_type_is_padded(kiln_type type);
/* Bytes of one element on the device, and on the host. */
size_t kiln_type_size(kiln_type type);
size_t kiln_type_dense_size(kiln_type type);
void kiln_type_pad(kiln_type type, const void *dense, size_t count, void *padded);
void kiln_type_unpad(kiln_type type, const void *padded, size_t count, void *dense);

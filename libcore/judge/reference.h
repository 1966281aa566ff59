/* Whatever says what an array should hold: a formula, data, a kernel's recorded output or a host
 * function. Indices count components. */
#pragma once

#include "plan/plan.h"

typedef struct kiln_reference kiln_reference;

/* Only `values` is needed. All but `prepare` and `trim` are safe from several threads. */
typedef struct {
    /* Makes a stretch available to the others. */
    bool (*prepare)(kiln_reference *self, size_t first, size_t count, kiln_error *error);
    /* In `scratch`, or wherever they already are. NULL on failure. */
    const void *(*values)(const kiln_reference *self, size_t first, size_t count, void *scratch,
                          kiln_error *error);
    /* The size of the terms behind a value. Rounding errors scale with it. */
    double (*magnitude)(const kiln_reference *self, size_t index);
    /* Refuses when its own value there is too coarse to blame a kernel by. */
    bool (*can_judge)(const kiln_reference *self, size_t index, kiln_error *error);
    /* Frees what is cheap to prepare again. */
    void (*trim)(kiln_reference *self);
    /* The value where subnormal floats count as zero. */
    bool (*flushed)(const kiln_reference *self, size_t index, double *value);
} kiln_reference_methods;

struct kiln_reference {
    const kiln_reference_methods *methods; /* NULL for an array that has no reference */
    const kiln_array *array;
    void *state;      /* borrowed */
    bool is_recorded; /* from a kernel, which may leave elements unwritten, or write in the slack */
    bool is_exact;    /* nothing needed rounding. Known once it is prepared */
};

/* The array's "expect". */
kiln_reference kiln_reference_stated(const kiln_array *array);

/* A copy of what a kernel left in an array. Past its end lie the array's starting contents. */
typedef struct {
    void *values; /* pages */
    size_t count;
} kiln_kept_output;

kiln_reference kiln_reference_recorded(const kiln_array *array, const kiln_kept_output *recording);

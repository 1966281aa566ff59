/* Arithmetic that users type, such as "a[i] * 2 + n", evaluated in doubles. */
#pragma once

#include "base/pool.h"

#include <kiln/error.h>

/* The most indices that one evaluation takes. */
#define KILN_FORMULA_BLOCK 128

typedef struct kiln_formula kiln_formula;

/* An array that a formula may index. `gather` may be called from several threads at once. */
typedef struct {
    const char *name;
    size_t count;
    void (*gather)(const void *array, const double *indices, size_t count, double *values);
    const void *array;
    size_t spare;      /* so many of `count` are slack, which a message leaves out */
    size_t first;      /* what `gather` calls its index 0 */
    size_t components; /* of one element, for a[i].x; 0 stands for 1 */
} kiln_formula_array;

typedef enum {
    KILN_NAME_FOUND,
    KILN_NAME_UNKNOWN,
    KILN_NAME_FAILED, /* the error is set */
} kiln_lookup;

/* What names mean. All of it is optional. */
typedef struct {
    kiln_lookup (*number)(void *user_data, const char *name, double *value, kiln_error *error);
    bool (*array)(void *user_data, const char *name, kiln_formula_array *array);
    void *user_data;
    bool per_element;  /* `i` has a meaning */
    size_t columns;    /* elements in a row, which gives `row` and `col` a meaning */
    size_t components; /* of one element */
} kiln_scope;

/* The formula lives in `pool`. */
const kiln_formula *kiln_formula_parse(kiln_pool *pool, const char *text, const kiln_scope *scope,
                                       kiln_error *error);

/* Evaluates up to `most` formulas with commas between them. Returns how many, or 0 on failure. */
size_t kiln_formula_numbers(const char *text, const kiln_scope *scope, double *numbers, size_t most,
                            kiln_error *error);

/* The length of the first formula in a list: up to a comma or an unmatched closing bracket. */
size_t kiln_formula_length(const char *text);
/* Where that formula of the list starts; NULL if the list has fewer, or is NULL. */
const char *kiln_formula_at(const char *list, size_t index);
/* Whether it is up to three numbers, or arithmetic on numbers alone. */
bool kiln_formula_is_constant(const char *text);
/* A field such as "in.x" may be written in[i].x too, and its whole struct mentions it. */
bool kiln_formula_mentions(const char *text, const char *name);

/* Fails only when an array's index is out of range, in a branch that is taken. */
bool kiln_formula_evaluate(const kiln_formula *formula, const double *indices, size_t count,
                           double *values, kiln_error *error);

#define KILN_FORMULA_ULPS 4

/* The size of the terms behind the value at `index`: that many ULP of it bound the rounding of a
 * kernel that follows the formula, also where terms cancel. It may be infinite or NaN. */
double kiln_formula_magnitude(const kiln_formula *formula, size_t index);

/* The value on a device that takes every subnormal float for zero, as OpenCL lets it. */
bool kiln_formula_flushed(const kiln_formula *formula, size_t index, double *value);

/* From here on, doubles skip whole numbers. */
#define KILN_FORMULA_EXACT_LIMIT 0x1p53

/* Whether every step towards the value at `index` stays below that limit. */
bool kiln_formula_is_exact(const kiln_formula *formula, size_t index);

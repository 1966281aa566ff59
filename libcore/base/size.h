/* Sizes as people type them, and arithmetic on them that cannot wrap. */
#pragma once

#include <kiln/error.h>

#include <stddef.h>
#include <stdint.h>

/* Reads a number without a sign, such as 0.5f, 1e6, 0xff, 1_000, 1M or 4Ki. Returns its end, or
 * `text` when no number starts there. */
const char *kiln_number_read(const char *text, double *number);

/* A whole number in `smallest`..`largest`, written as above or as 1,000,000. `what` starts the
 * message: "The size". */
bool kiln_size_parse(const char *text, const char *what, size_t smallest, size_t largest,
                     size_t *size, kiln_error *error);

/* These stop at SIZE_MAX, which every limit then refuses. */
static inline size_t kiln_size_times(size_t a, size_t b)
{
    size_t product = 0;
    return __builtin_mul_overflow(a, b, &product) ? SIZE_MAX : product;
}

static inline size_t kiln_size_plus(size_t a, size_t b)
{
    return a > SIZE_MAX - b ? SIZE_MAX : a + b;
}

static inline size_t kiln_size_min(size_t a, size_t b)
{
    return a < b ? a : b;
}

static inline size_t kiln_size_max(size_t a, size_t b)
{
    return a > b ? a : b;
}

static inline size_t kiln_size_round_up(size_t size, size_t multiple)
{
    return kiln_size_plus(size, (multiple - size % multiple) % multiple);
}

size_t kiln_size_common_divisor(size_t a, size_t b);
/* For sorting an array of size_t. */
int kiln_size_compare(const void *a, const void *b);

/* A shape is up to three sizes, followed by zeros. The volume of an empty one is 0. */
size_t kiln_shape_rank(const size_t shape[3]);
size_t kiln_shape_volume(const size_t shape[3]);
/* The least number that each of its sizes divides. */
size_t kiln_shape_multiple(const size_t shape[3]);

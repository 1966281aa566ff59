/* An array, or a part of it, reduced to what a plot has room for. The worker makes it from the
 * arrays that it holds, and sends it as a GVariant. */
#pragma once

#include "run/chunks.h"

#include <glib.h>

#define KILN_MAX_DIGEST_SIDE ((size_t)4096)

typedef enum {
    KILN_DIGEST_ANY, /* in a request: a picture if 2-D, a histogram of noise, else a line */
    KILN_DIGEST_LINE,
    KILN_DIGEST_HISTOGRAM,
    KILN_DIGEST_PICTURE,
} kiln_digest_form;

typedef struct {
    size_t first;
    size_t count; /* in a request, 0 reaches to the end */
} kiln_stretch;

/* Zero asks for the whole of the most telling array, in the form that suits it. */
typedef struct {
    const char *array; /* NULL for kiln_live_suggest()'s */
    kiln_digest_form form;
    bool before_run;
    bool follows_swap; /* see kiln_live_follow_swap() */
    kiln_stretch x;    /* indices; in a picture, columns. What lies outside the array is cut off */
    kiln_stretch y;    /* a picture's rows */
    double
        values[2]; /* the lowest and the highest that a histogram counts, unless they are equal */
    size_t width;  /* the most cells each way, up to KILN_MAX_DIGEST_SIDE; 0 for a default */
    size_t height;
} kiln_digest_request;

/* Cells, row by row, each with `channels` numbers and the kiln_flaw bits of all that it covers:
 *
 *   line       `step` indices          their lowest and highest
 *   histogram  `bin_width` of value    how many there are, and how many of those are wrong
 *   picture    `step` × `step` pixels  their mean, for each of 1, 3 (RGB) or 4 (RGBA) components
 *
 * Only finite values that were written count; where a cell has none, its numbers are NaN. The
 * components of other types lie side by side in a picture. */
typedef struct {
    char *array;
    kiln_digest_form form;
    kiln_scalar scalar;
    bool is_2d;
    bool before_run;
    size_t columns; /* of the whole array, in the units of `x` and `y` */
    size_t rows;
    kiln_stretch x;
    kiln_stretch y;
    size_t step;
    size_t width;
    size_t height;
    size_t channels;
    double lowest; /* NaN when no value counts */
    double highest;
    double bin_width; /* a power of two */
    double first_bin; /* bin k starts at (first_bin + k) * bin_width */
    size_t wrong;     /* components */
    size_t unwritten;
    size_t not_finite;
    double *numbers;
    guint8 *flaws;
} kiln_digest;

void kiln_digest_free(kiln_digest *digest);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(kiln_digest, kiln_digest_free)

/* The front end's side. NULL for a reply whose parts do not fit together. */
GBytes *kiln_digest_ask(const kiln_digest_request *request);
kiln_digest *kiln_digest_from_reply(const void *reply, size_t length);

/* The worker's side. */
GBytes *kiln_digest_answer(const kiln_live_run *run, const void *request, size_t length,
                           kiln_error *error);
GBytes *kiln_digest_to_reply(const kiln_digest *digest);

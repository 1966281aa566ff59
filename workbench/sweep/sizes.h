/* The sizes of a sweep, as an ascending GArray of size_t. */
#pragma once

#include <kiln/error.h>

#include <glib.h>

#define KILN_MAX_SWEEP_SIZES 200

/* Sizes and ranges with commas between: N, FROM..TO or FROM..TO:STEP. NULL when malformed. */
GArray *kiln_sizes_parse(const char *text, kiln_error *error);

/* About a dozen that end at `largest`. `multiple` divides those before it. */
GArray *kiln_sizes_up_to(size_t largest, size_t multiple);

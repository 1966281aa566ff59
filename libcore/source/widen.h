/* OpenCL C rewritten to compute in double wherever it computed in float. Tokens are enough for most
 * kernels; the rest then fail to build. */
#pragma once

#include "source/source.h"

/* Floats are added atomically by swapping their bits. In a function that calls one of these, the
 * integers grow with the floats. */
#define KILN_WIDEN_SWAPS "atomic_cmpxchg atom_cmpxchg"

/* Goes before the main file. */
const char *kiln_widen_prelude(kiln_pool *pool, const kiln_source *source);

/* A source, a header, or the options with their defines. */
const char *kiln_widen_text(kiln_pool *pool, const char *text);

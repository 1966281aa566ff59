/* OpenCL C rewritten to compute in double wherever it computed in float. Tokens are enough for most
 * kernels; the rest then fail to build. */
#pragma once

#include "base/pool.h"

/* Goes before the main file. */
const char *kiln_widen_prelude(kiln_pool *pool);

/* A source, a header, or the options with their defines. */
const char *kiln_widen_text(kiln_pool *pool, const char *text);

/* What a kernel makes of a pointer to bytes. It is followed through arithmetic, other such pointers
 * and calls, up to where it becomes a pointer to something else. */
#pragma once

#include "source/preprocess.h"

typedef struct {
    const char *type; /* the one that it is cast to; NULL for none, and for several */
    bool is_cast;
    bool is_used_as_bytes;
} kiln_casts;

/* Adds to `casts`, whose name lives in `pool`. Vectors of one scalar count as that scalar. */
void kiln_casts_find(kiln_pool *pool, const kiln_tokens *tokens, const char *kernel,
                     size_t parameter, kiln_casts *casts);

/* Reading a long stretch of a finished run's array, chunk by chunk, and what is amiss in it.
 * Indices count components. */
#pragma once

#include "model/type.h"

#include <kiln/result.h>

typedef struct kiln_live_run kiln_live_run;

typedef enum {
    KILN_FLAW_WRONG = 1,
    KILN_FLAW_UNWRITTEN = 2,
    KILN_FLAW_NOT_FINITE = 4, /* plain from the value, so kiln_chunk.judge leaves it out */
} kiln_flaw;

typedef struct kiln_chunk {
    kiln_scalar scalar;
    const void *values;
    size_t first;
    size_t count;
    /* Gives the flaws of at most KILN_JUDGED_AT_ONCE components from `index` on, or is false where
     * they have none. Safe from several threads. NULL for an array that has none at all. */
    bool (*judge)(const struct kiln_chunk *chunk, size_t index, size_t count, unsigned char *flaws);
    const void *judge_data;
} kiln_chunk;

#define KILN_JUDGED_AT_ONCE 1024

typedef struct {
    const char *array;
    bool before_run; /* its starting contents */
    size_t first;
    size_t count;
    void (*visit)(const kiln_chunk *chunk, void *user_data);
    void *user_data;
} kiln_chunk_request;

/* The chunks ascend, and hold whole elements, so they may reach a little past the stretch. */
bool kiln_live_visit(const kiln_live_run *run, const kiln_chunk_request *request,
                     kiln_error *error);

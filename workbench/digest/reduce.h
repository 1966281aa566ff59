/* Making a digest, on every core. It knows no device: the values come from a source. */
#pragma once

#include "run/live.h"
#include "workbench/digest/digest.h"

typedef struct {
    kiln_array_info info;
    bool (*visit)(const void *data, const kiln_chunk_request *request,
                  kiln_error *error); /* see chunks.h */
    const void *data;
} kiln_digest_source;

/* The request must name its array. */
kiln_digest *kiln_digest_reduce(const kiln_digest_source *source,
                                const kiln_digest_request *request, kiln_error *error);

bool kiln_digest_source_of(const kiln_live_run *run, const char *array, kiln_digest_source *source,
                           kiln_error *error);

/* Whether a digest of that form is a picture of it. */
bool kiln_digest_is_picture(const kiln_array_info *info, kiln_digest_form form);

/* How many components of that type make one pixel: 1, 3 or 4. */
size_t kiln_digest_channels(kiln_type type);

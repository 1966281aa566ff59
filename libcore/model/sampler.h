/* How a sampler reads an image, as plain data. */
#pragma once

#include "base/text.h"

#include <kiln/error.h>

typedef enum {
    KILN_ADDRESS_CLAMP_TO_EDGE,
    KILN_ADDRESS_CLAMP,
    KILN_ADDRESS_REPEAT,
    KILN_ADDRESS_MIRRORED_REPEAT,
    KILN_ADDRESS_NONE,
} kiln_addressing;

typedef struct {
    kiln_addressing addressing;
    bool is_linear;
    bool is_normalized;
} kiln_sampling;

/* `words` is like "clamp-to-edge,nearest": see docs/options.md. */
bool kiln_sampling_parse(const char *words, kiln_sampling *sampling, kiln_error *error);
kiln_label kiln_sampling_format(kiln_sampling sampling);

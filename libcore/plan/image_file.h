/* What an image's typed file says of its pixels, before any are read. */
#pragma once

#include "plan/draft.h"

typedef struct {
    const char *path;
    kiln_data_form form;
    size_t channels;
    bool is_expectation;
} kiln_image_file;

/* Its contents' file, else its expectation's. No channels where it has none, or none says. */
kiln_image_file kiln_image_find_file(const kiln_draft *draft, const kiln_array *array);

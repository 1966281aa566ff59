/* An image's sides. */
#pragma once

#include "plan/draft.h"

/* From its own count, else its file. False where it has neither. */
bool kiln_image_given_sides(const kiln_draft *draft, const kiln_array *array, size_t sides[3]);
/* The formulas behind those. */
const char *kiln_image_shape_text(const kiln_draft *draft, const kiln_array *array,
                                  const size_t sides[3]);
/* Once counts and data were read. Refuses what is past the device's limits. */
bool kiln_draft_image_size(kiln_draft *draft, kiln_array *array, kiln_error *error);

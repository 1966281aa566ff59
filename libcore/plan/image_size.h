/* An image's sides. */
#pragma once

#include "plan/draft.h"

/* Once counts and data were read. Refuses what is past the device's limits. */
bool kiln_draft_image_size(kiln_draft *draft, kiln_array *array, kiln_error *error);

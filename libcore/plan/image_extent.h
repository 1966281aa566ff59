/* The problem's shape, where an image gives it. */
#pragma once

#include "plan/draft.h"

/* Once the size is chosen, and before the range and the scalars follow it. */
bool kiln_draft_image_extent(kiln_draft *draft, kiln_error *error);

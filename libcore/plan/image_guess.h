/* Formats for the images that the experiment gave none. */
#pragma once

#include "plan/draft.h"

/* Every image has its kind, and any format that was set. */
void kiln_guess_pixels(kiln_draft *draft);

/* Images' kinds and formats, which are settled before any data are read. */
#pragma once

#include "plan/draft.h"

bool kiln_draft_images(kiln_draft *draft, kiln_image_query *query, void *user_data,
                       kiln_error *error);

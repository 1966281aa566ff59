/* n and the extent. Where the experiment sets no size, whatever else it does set is the best guide
 * to one. */
#pragma once

#include "plan/draft.h"

bool kiln_draft_size(kiln_draft *draft, kiln_error *error);

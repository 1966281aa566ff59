/* The arrays that "until" looks at. A flag is one that kernels only raise, at a fixed place. */
#pragma once

#include "plan/draft.h"

/* Before arrays have counts: sets their `watched` and `is_flag`. */
void kiln_draft_find_flags(kiln_draft *draft);
/* Whether a host would clear the flags before each launch, given that "until" holds at the start.
 */
bool kiln_flags_need_reset(const kiln_plan *plan);

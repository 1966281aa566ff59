/* Whether a plan keeps to what its kernel may take for granted. */
#pragma once

#include "plan/draft.h"

/* One that is broken is noted, and is no failure. */
bool kiln_draft_assumptions(kiln_draft *draft, kiln_error *error);

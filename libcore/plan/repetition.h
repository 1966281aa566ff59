/* How launches follow one another: how many there are, what ends them, and what is reset between.
 */
#pragma once

#include "plan/draft.h"

/* The first before the arrays have contents, and the second after. */
bool kiln_draft_resets(kiln_draft *draft, kiln_error *error);
bool kiln_draft_repetition(kiln_draft *draft, kiln_error *error);

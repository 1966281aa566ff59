/* How many elements each array has, and in what rows: as set, as its data have, or by a guess. */
#pragma once

#include "plan/draft.h"

bool kiln_draft_counts(kiln_draft *draft, kiln_error *error);

/* Reads the "expect" that a reference function gave. Its count replaces a guess, unless it came
 * from one. */
bool kiln_draft_adopt_expected(kiln_draft *draft, kiln_array *array, bool saw_array,
                               kiln_error *error);

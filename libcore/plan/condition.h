/* Formulas that say something of the arrays, as "assume" and "until" do. */
#pragma once

#include "plan/draft.h"

/* Of the arrays' `before`. One that names `i` must hold for each index of the shortest array in it.
 */
bool kiln_draft_condition(kiln_draft *draft, const char *text, bool *holds, kiln_error *error);

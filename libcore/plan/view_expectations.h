/* An "expect" may name a parameter that is bound to an array of another name. It then becomes the
 * array's: that part holds what is stated, and the rest stays as it was. */
#pragma once

#include "plan/draft.h"

bool kiln_draft_view_expectations(kiln_draft *draft, kiln_error *error);

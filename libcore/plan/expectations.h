/* What each array is to hold after the run, and who says so. */
#pragma once

#include "plan/draft.h"

bool kiln_draft_expectations(kiln_draft *draft, kiln_error *error);

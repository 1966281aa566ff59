/* Refusing settings that name nothing, and finding the arrays to swap. */
#pragma once

#include "plan/draft.h"

bool kiln_draft_check_names(kiln_draft *draft, kiln_error *error);

/* The kernels' parameters, and the arrays that they share. */
#pragma once

#include "plan/draft.h"

bool kiln_draft_bindings(kiln_draft *draft, kiln_error *error);

/* The work-group that a kernel's text was written for. */
#pragma once

#include "plan/plan.h"

/* The step's kernel is chosen, and its habits are known. */
kiln_group_hint kiln_group_hint_read(kiln_outline *outline, const kiln_step *step);

/* The numbers of one launch. A plan holds those of the first. Scalars and ranges whose formulas
 * follow `launch` are worked out again for each later one, in a copy of it. */
#pragma once

#include "plan/draft.h"

/* Every step's range and values, for the plan's `launch`. */
bool kiln_draft_numbers(kiln_draft *draft, kiln_error *error);
/* The `work_out` of a draft. */
bool kiln_draft_work_out(kiln_draft_step *owner, kiln_meaning meaning, kiln_error *error);

/* It borrows from the plan, and must not be moved. */
typedef struct {
    kiln_plan plan;
    kiln_draft draft;
} kiln_moment;

/* Of a varied plan it gives the original's numbers. Clear it even after a failure. */
bool kiln_moment_make(kiln_moment *moment, const kiln_plan *plan, size_t launch, kiln_error *error);
void kiln_moment_clear(kiln_moment *moment);

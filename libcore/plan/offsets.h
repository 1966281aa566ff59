/* Arrays that are passed from an element other than their first. */
#pragma once

#include "plan/draft.h"

/* Works them out, before the arrays have counts. */
bool kiln_draft_offsets(kiln_draft *draft, kiln_error *error);
/* Once they have. */
bool kiln_draft_check_offsets(kiln_draft *draft, kiln_error *error);

/* The farthest of the array's that need no size to work out. */
size_t kiln_draft_constant_offset(const kiln_draft *draft, const kiln_array *array);
/* The least and the greatest at which the array is passed. */
size_t kiln_nearest_offset(const kiln_plan *plan, const kiln_array *array);
size_t kiln_farthest_offset(const kiln_plan *plan, const kiln_array *array);

size_t kiln_binding_offset_bytes(const kiln_binding *binding);
/* One whose offset no sub-buffer can have, or NULL. Such a step is launched through a kernel that
 * moves the pointers and calls its own. */
const kiln_binding *kiln_step_misaligned(const kiln_step *step);

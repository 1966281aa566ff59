/* Fields of structs. Each is an array or a binding of its own, named like "out.x", that follows the
 * real ones in their list. */
#pragma once

#include "plan/draft.h"

/* Once the real ones are bound. Their lists must have room. */
bool kiln_draft_add_fields(kiln_draft *draft, kiln_error *error);

/* Gives an array's fields its count and all else that they share with it. */
void kiln_array_share_shape(kiln_array *whole);

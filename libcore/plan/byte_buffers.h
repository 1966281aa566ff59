/* What a void*, char* or uchar* really holds. */
#pragma once

#include "plan/draft.h"

/* Before arrays are bound: gives each such binding a parameter of the type that is set or guessed.
 */
bool kiln_draft_byte_buffers(kiln_draft *draft, kiln_error *error);

/* Scalars, samplers and local memory. */
#pragma once

#include "plan/draft.h"

bool kiln_draft_scalar(kiln_draft_step *self, size_t index, kiln_error *error);
bool kiln_draft_values(kiln_draft_step *self, kiln_error *error);

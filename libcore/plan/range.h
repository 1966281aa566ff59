/* A step's work-items, work-group and offset. */
#pragma once

#include "plan/draft.h"

bool kiln_draft_global(kiln_draft_step *self, kiln_error *error);
bool kiln_draft_local(kiln_draft_step *self, kiln_error *error);
/* All three, checked against the device. */
bool kiln_draft_range(kiln_draft_step *self, kiln_error *error);

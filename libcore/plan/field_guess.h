/* Whether a struct that the experiment leaves out is guessed field by field, or is all zeros. */
#pragma once

#include "plan/plan.h"

/* Whether the experiment or any of its steps sets a field of that argument. */
bool kiln_sets_a_field(const kiln_plan *plan, const char *name);

/* Release 1.0 gave every struct zeros. They stand where an expectation may count on them. */
bool kiln_guesses_fields(const kiln_plan *plan, const char *name, kiln_type type);
/* For one that is not guessed by field. */
const char *kiln_reason_for_zeros(kiln_type type);

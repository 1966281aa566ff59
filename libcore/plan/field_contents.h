/* What the fields of an array of structs start with, and are expected to hold. */
#pragma once

#include "plan/draft.h"

/* Once the whole has its contents: each field that has no value of its own takes its part of them.
 * Gives whether any has one, which is then still to be read and laid over them. */
bool kiln_draft_inherit_contents(kiln_draft *draft, kiln_array *whole);
/* A field with no expectation of its own takes its part of the whole's. */
void kiln_array_inherit_expectation(kiln_array *field);

/* Makes each field a part of the whole's `before`. */
void kiln_array_split(kiln_array *whole);
/* Makes the whole's `before` follow its fields'. False without memory. */
bool kiln_array_compose(kiln_pool *pool, kiln_array *whole);

/* Whether "random" for a whole struct is meant for each field. */
bool kiln_is_random_by_field(const kiln_plan *plan, kiln_type type, const char *text);

/* Arrays' counts and starting contents. */
#pragma once

#include "plan/draft.h"

/* Reads the array's "arg" or "expect", if it has one that is not yet read. */
bool kiln_draft_read(kiln_draft *draft, kiln_array *array, kiln_key key, kiln_error *error);
/* The same, if that is a list or a file. Those need no size. */
bool kiln_draft_load(kiln_draft *draft, kiln_array *array, kiln_key key, kiln_error *error);

bool kiln_draft_arrays(kiln_draft *draft, kiln_error *error);

/* Afterwards, for a reference function. This guesses contents for what was a pure output. */
bool kiln_draft_make_input(kiln_draft *draft, kiln_array *array, kiln_error *error);
/* This reads the "expect" that it gave, whose count replaces a guess unless it came from one. */
bool kiln_draft_adopt_expected(kiln_draft *draft, kiln_array *array, bool saw_array,
                               kiln_error *error);

/* The `array` of a kiln_draft_scope(): starting contents. */
bool kiln_draft_find_array(void *data, const char *name, kiln_formula_array *found);

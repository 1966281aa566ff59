/* Arrays' starting contents. */
#pragma once

#include "plan/draft.h"

/* Reads the array's "arg" or "expect", if it has one that is not yet read. */
bool kiln_draft_read(kiln_draft *draft, kiln_array *array, kiln_key key, kiln_error *error);
/* The same, if that is a list or a file. Those need no size. */
bool kiln_draft_load(kiln_draft *draft, kiln_array *array, kiln_key key, kiln_error *error);

/* Once they have counts. */
bool kiln_draft_arrays(kiln_draft *draft, kiln_error *error);

/* Afterwards, for a reference function. This guesses contents for what was a pure output. */
bool kiln_draft_make_input(kiln_draft *draft, kiln_array *array, kiln_error *error);
/* This takes guessed contents from an array that the function returned without looking at it. */
bool kiln_draft_make_output(kiln_draft *draft, kiln_array *array, kiln_error *error);

/* The `array` of a kiln_draft_scope(): starting contents. */
bool kiln_draft_find_array(void *data, const char *name, kiln_formula_array *found);

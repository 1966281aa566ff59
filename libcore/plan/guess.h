/* What to give an argument that the experiment leaves out. The aim is a run that does real work
 * inside its buffers: positive numbers, valid indices, short loops. */
#pragma once

#include "plan/draft.h"

/* Each records its guess in the plan, and returns a value in the form that a user would type. */
const char *kiln_guess_scalar(kiln_draft *draft, const kiln_step *step,
                              const kiln_binding *binding);
/* NULL for a pure output, which needs no contents. */
const char *kiln_guess_contents(kiln_draft *draft, const kiln_array *array);
unsigned char kiln_guess_poison(const kiln_plan *plan, const kiln_array *array);

/* "n", "n,n", "n,n,n" or an image's sides. A guess starts from it; data, an offset or a limit may
 * change the numbers. */
const char *kiln_guess_shape(const kiln_draft *draft, size_t dimensions);

/* Spare elements for an array whose count was guessed. */
size_t kiln_guess_slack(const kiln_plan *plan, const kiln_array *array);

/* Whether an integer of this name is plainly the problem's size, and in which dimension. */
bool kiln_guess_names_extent(const char *name, size_t *dimension);
bool kiln_guess_names_stride(const char *name);

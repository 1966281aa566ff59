/* What an image starts with, and what it is expected to hold. */
#pragma once

#include "plan/draft.h"

/* As kiln_draft_typed_file(), with the axes that the image takes it to have. */
const char *kiln_image_typed_file(const kiln_draft *draft, const kiln_array *array,
                                  const char *text, kiln_data_form *form);

/* As kiln_draft_contents(). A typed file gives the image its size too. */
bool kiln_draft_image_contents(kiln_draft *draft, kiln_array *array, const kiln_scope *scope,
                               const char *text, kiln_contents *contents, kiln_error *error);

/* Random levels, for an image that is normalised. */
const char *kiln_guess_levels(kiln_pool *pool, const kiln_array *array);

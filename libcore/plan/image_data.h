/* What an image starts with, and what it is expected to hold. */
#pragma once

#include "plan/draft.h"

/* The path in "@FILE", where that file says what it holds for the image. Else NULL. */
const char *kiln_draft_typed_file(const kiln_draft *draft, const kiln_array *array,
                                  const char *text, kiln_data_form *form);

/* As kiln_draft_contents(). A typed file gives the image its size too. */
bool kiln_draft_image_contents(kiln_draft *draft, kiln_array *array, const kiln_scope *scope,
                               const char *text, kiln_contents *contents, kiln_error *error);

/* Random levels, for an image that is normalised. */
const char *kiln_guess_levels(kiln_pool *pool, const kiln_array *array);

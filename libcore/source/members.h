/* A struct's members as its text declares them: names, nesting and ranks, but no sizes. */
#pragma once

#include "model/layout.h"
#include "source/preprocess.h"

/* Fills the root's members, or `why_not`. All of it lives in `pool`. */
void kiln_members_read(kiln_pool *pool, const kiln_tokens *tokens, const char *type_name,
                       kiln_layout *layout);

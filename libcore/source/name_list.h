/* A few names for a message, each with a space after it. It starts as "". */
#pragma once

#include "base/pool.h"
#include "source/token.h"

/* Leaves out a name that it has, one that is too long to show, and any past the 64th. */
void kiln_name_list_add(kiln_pool *pool, const char **list, kiln_token name);

/* Takes the first off `list`. False at its end. */
bool kiln_name_list_next(const char **list, kiln_token *name);

/* "A, B or C", with `last` for "or". Past `most` names it counts the others. */
const char *kiln_name_list_say(kiln_pool *pool, const char *list, const char *last, size_t most);

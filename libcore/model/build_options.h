/* The text of options that a compiler is given. */
#pragma once

#include "base/pool.h"

#include <kiln/error.h>

/* Splits typed options into the folders of -I, which Kiln searches itself,
 * and the rest. Refuses what is known to crash a driver. `folders` grows by KILN_APPEND. */
bool kiln_build_options_split(kiln_pool *pool, const char *typed, const char **rest,
                              const char ***folders, size_t *folder_count, kiln_error *error);

/* The value that the `rest` of split options last gives a macro; NULL when it gives none. */
const char *kiln_build_options_value(kiln_pool *pool, const char *rest, const char *macro);

/* The version of OpenCL C that they ask for, such as 200; 0 when they name none. */
size_t kiln_build_options_language(const char *rest);

/* Refuses what is neither NAME nor NAME(PARAMETERS). */
bool kiln_macro_head_check(const char *head, kiln_error *error);
/* Whether two of those define the same macro. */
bool kiln_macro_heads_match(const char *a, const char *b);

/* "-D NAME=VALUE", with the one space that OpenCL requires; NULL when VALUE cannot be a word. */
const char *kiln_build_options_define(kiln_pool *pool, const char *name, const char *value,
                                      kiln_error *error);

/* The names that a computed #include may come to. Which definition of a macro is in force can
 * depend on the device, so each is tried, and a name comes with the condition under which it is the
 * one. The compiler then chooses, by a marker that each such definition sets: see relink.h. */
#pragma once

#include "source/links.h"

/* With a macro's name after it, it holds the `number` of the definition in force, or 0 for -D's. */
#define KILN_MARKER_PREFIX "KILN_DEFINITION_OF_"

/* Gives each computed link its choices, still to be found, and numbers the definitions that they
 * depend on. `work` adds up over calls; past a bound, the choices that are left are not tried. */
void kiln_macros_compute_names(kiln_pool *pool, kiln_links *links, const kiln_source_file *files,
                               size_t file_count, const char *options, size_t *work);

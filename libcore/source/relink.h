/* A source's text with its links rewritten, so that a compiler looks for no header itself. */
#pragma once

#include "source/source.h"

/* Before the name of a header that was not found. Nothing can lie under it. */
#define KILN_NOWHERE "/dev/null/"

/* What to write in the link's place; NULL to keep it. `names` are the files' new ones. `place` is a
 * #line directive, or "", which goes before each line that a compiler might complain of. */
const char *kiln_link_rewrite(kiln_pool *pool, const kiln_link *link, const char *const *names,
                              const char *place);

/* One file, given a replacement or NULL for each of the source's links. Replacements of one line
 * leave every line where it was. */
const char *kiln_source_relink(kiln_pool *pool, const kiln_source *source, size_t file,
                               const char *const *replacements);

/* An #include line for each header that is read before the main file. */
const char *kiln_source_include_preludes(kiln_pool *pool, const kiln_source *source,
                                         const char *const *names);

/* What a compiler is told to call a file, such as "kiln-header-2/name.h". It says nothing of the
 * folder, so that drivers' caches and the logs in them serve for any. */
const char *kiln_source_label(kiln_pool *pool, const kiln_source *source, size_t file);

/* The header whose label is at *at, which then moves past it. 0 when there is none. */
size_t kiln_source_read_label(const kiln_source *source, const char **at);

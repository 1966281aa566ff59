/* A kernel's text, with the headers that it includes. */
#pragma once

#include "model/files.h"
#include "source/links.h"

#include <kiln/program.h>

#include <stdint.h>

/* Where a source is to come from. */
typedef struct {
    const char *text; /* NULL to read `options.path` */
    const char *name; /* what messages call it when it has no path */
    kiln_build_options options;
    const kiln_files *files;
    const char *folder;          /* which text with no path includes from; may be NULL */
    const char *const *preludes; /* headers to read before it; ends with NULL, or is NULL */
} kiln_origin;

typedef struct {
    const kiln_source_file *files; /* the main one first */
    size_t file_count;
    kiln_links links;
    const char *options;    /* for the compiler: checked, and without -I */
    uint64_t hash;          /* of all the texts, and of which one each link names */
    size_t prelude_count;   /* so many files after the main one are read before it, in order */
    const char *predefined; /* see kiln_abilities_macros(); NULL without a device */
} kiln_source;

/* Loads every header that the source may include: see header_search.h. One that is not found is
 * left for the compiler to report, since its line may be switched off. It reaches files through
 * `origin->files` alone, and the same answers lead to the same questions. All lives in `pool`. */
bool kiln_source_load(kiln_pool *pool, const kiln_origin *origin, kiln_source *source,
                      kiln_error *error);

/* FNV-1a, continuing from `hash`. */
uint64_t kiln_hash_text(uint64_t hash, const char *text);

/* A kernel's text, with the headers that it includes. */
#pragma once

#include "model/files.h"

#include <kiln/program.h>

#include <stdint.h>

/* Where a source is to come from. */
typedef struct {
    const char *text; /* NULL to read `options.path` */
    const char *name; /* what messages call it when it has no path */
    kiln_build_options options;
    const kiln_files *files;
} kiln_origin;

typedef struct {
    const char *path;
    const char *text;
} kiln_source_file;

/* An #include whose header was found. */
typedef struct {
    size_t file;
    size_t offset; /* of the name between the quotes, in that file's text */
    size_t length;
    size_t header; /* the file that it names */
} kiln_source_include;

typedef struct {
    const kiln_source_file *files; /* the main one first */
    size_t file_count;
    const char *const *folders; /* searched for headers, in order */
    size_t folder_count;
    const kiln_source_include *includes; /* each file's in the order of its text */
    size_t include_count;
    const char *options; /* for the compiler: checked, and without -I */
    uint64_t hash;       /* of all the texts */
} kiln_source;

/* Headers are looked for beside the source, then in the folders of -I, then in the include
 * folders. Everything lives in `pool`. */
bool kiln_source_load(kiln_pool *pool, const kiln_origin *origin, kiln_source *source,
                      kiln_error *error);

/* FNV-1a, continuing from `hash`. */
uint64_t kiln_hash_text(uint64_t hash, const char *text);

/* A kernel's text, with the headers that it includes. */
#pragma once

#include "base/pool.h"

#include <kiln/program.h>

#include <stdint.h>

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

/* Takes `text`, or reads the options' path when it is NULL. Headers are looked for beside that
 * path, then in the folders of -I, then in the include folders. `name` stands in for a missing
 * path. Everything lives in `pool`. */
bool kiln_source_load(kiln_pool *pool, const char *text, const char *name,
                      const kiln_build_options *options, kiln_source *source, kiln_error *error);

/* FNV-1a, continuing from `hash`. */
uint64_t kiln_hash_text(uint64_t hash, const char *text);

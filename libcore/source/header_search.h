/* Where a header is looked for: beside the file that includes it, in the include folders, beside
 * the main source, and last in the user's current folder. */
#pragma once

#include "model/files.h"
#include "source/links.h"

typedef struct {
    kiln_pool *pool;
    const kiln_files *files;
    const char **folders; /* the include folders, then the main source's, which may be NULL */
    size_t folder_count;
    const char *current; /* NULL until it is needed */
} kiln_header_search;

/* A file, and the folder that it includes from. Any of these may be NULL for the main source. */
typedef struct {
    const char *path;
    const char *identity;
    const char *folder;
    size_t rank; /* of the folder where it was found; 0 is beside its includer */
} kiln_file_place;

const char *kiln_folder_of(kiln_pool *pool, const char *path);

/* Adds one to the end. It is refused unless it exists. */
bool kiln_header_search_add(kiln_header_search *search, const char *folder, kiln_error *error);

/* Its path is NULL when there is none. */
kiln_file_place kiln_header_search_find(kiln_header_search *search, const kiln_file_place *includer,
                                        const kiln_link *link, const kiln_link_choice *choice);

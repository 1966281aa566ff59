/* Every definition that a source and its options give each macro. */
#pragma once

#include "source/links.h"
#include "source/token.h"

typedef struct {
    kiln_token name;
    const char *text; /* after the name; NULL for a pop_macro, which no marker follows */
    kiln_link *link;  /* NULL for -D */
    size_t number;    /* shared by those that read the same; 0 for -D */
} kiln_definition;

typedef struct {
    kiln_pool *pool;
    kiln_definition *items; /* by name, then by number */
    size_t count;
} kiln_definitions;

kiln_definitions kiln_definitions_gather(kiln_pool *pool, kiln_links *links,
                                         const kiln_source_file *files, size_t file_count,
                                         const char *options);

/* Those of one name, whose links now get their numbers. */
kiln_definitions kiln_definitions_use(const kiln_definitions *all, kiln_token name);

/* A table's numbers before they have a type. */
#pragma once

#include "model/layout.h"
#include "workbench/data/csv_layout.h"

typedef struct {
    kiln_csv_layout layout;
    kiln_span text;
    kiln_value *values; /* pages, row by row */
    size_t count;
} kiln_csv_cells;

/* `type` is the likeliest for a row. After a failure there is nothing to release. */
bool kiln_csv_read_cells(const char *name, const void *bytes, size_t size, kiln_type type,
                         kiln_csv_cells *cells, kiln_error *error);

/* What a file of that name gets between its cells. */
const char *kiln_csv_separator_for(const char *name);
/* Such as "mass" or "pos[2]". Release it with g_free(). */
char *kiln_csv_heading_for(const kiln_leaf *leaf, size_t component);

/* Working out how a table of numbers was written. */
#pragma once

#include "model/type.h"
#include "workbench/data/csv_rows.h"

typedef struct {
    size_t indent; /* empty cells before the first that is filled */
    size_t width;  /* cells from there to the last that is filled */
} kiln_csv_extent;

typedef struct {
    const char *name;
    kiln_csv_rows first; /* at the first row of numbers */
    kiln_csv_extent extent;
    char separator;
    char decimal_mark;
} kiln_csv_layout;

/* Refuses a text that could be read in two ways, and a first row that may be mistyped. */
bool kiln_csv_layout_find(const char *name, kiln_span text, kiln_type type, kiln_csv_layout *layout,
                          kiln_error *error);

kiln_csv_extent kiln_csv_measure(kiln_span row, char separator);

/* Whether a row with commas could as well be one number of this type, such as 1,5 or 1,234. */
bool kiln_csv_could_be_one_number(kiln_span row, kiln_type type);

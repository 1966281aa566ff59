/* Working out how a table of numbers was written. */
#pragma once

#include "model/type.h"
#include "workbench/data/csv_rows.h"

typedef struct {
    const char *name;
    kiln_csv_rows heading; /* at the last row above the numbers; its line is 0 without one */
    kiln_csv_rows first;   /* at the first row of numbers */
    kiln_csv_extent extent;
    size_t labels; /* 1 when the extent starts with a column of row numbers, which are no data */
    char separator;
    char decimal_mark;
    const char *caveat; /* as in kiln_data */
} kiln_csv_layout;

/* Refuses a first row that may be mistyped, and a text that is as likely to mean something else. */
bool kiln_csv_layout_find(const char *name, kiln_span text, kiln_type type, kiln_csv_layout *layout,
                          kiln_error *error);

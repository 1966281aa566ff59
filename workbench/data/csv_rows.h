/* Cutting a table's text into rows and cells. */
#pragma once

#include "workbench/data/span.h"

/* A place in the text. Copy it to look ahead. */
typedef struct {
    kiln_span rest;
    kiln_span row;     /* without its comment */
    kiln_span comment; /* the rest of its line */
    size_t line;
} kiln_csv_rows;

/* Moves on by one line, whatever it holds. False at the end. */
bool kiln_csv_next_line(kiln_csv_rows *rows);
bool kiln_csv_has_content(kiln_span row);
/* Moves to the next row that holds more than separators. False at the end. */
bool kiln_csv_next_row(kiln_csv_rows *rows);

/* ';', ',', '\t', '|', or ' ' for any run of blanks, which is also what a lone cell gets. */
char kiln_csv_separator(kiln_span row);

/* Takes a cell off the row, without its padding and quotes. False when the row is used up. */
bool kiln_csv_next_cell(kiln_span *row, char separator, kiln_span *cell);

typedef struct {
    size_t indent; /* empty cells before the first that is filled */
    size_t width;  /* cells from there to the last that is filled */
} kiln_csv_extent;

kiln_csv_extent kiln_csv_measure(kiln_span row, char separator);
size_t kiln_csv_count_cells(kiln_span row, char separator, bool (*test)(kiln_span cell));
/* Counting from 0. Past the row's end it is empty. */
kiln_span kiln_csv_cell_at(kiln_span row, char separator, size_t index);

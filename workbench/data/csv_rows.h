/* Cutting a table's text into rows and cells. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *start, *end;
} kiln_span;

static inline size_t kiln_span_length(kiln_span span)
{
    return (size_t)(span.end - span.start);
}

/* The length of `prefix` when `span` starts with it, else 0. */
size_t kiln_span_prefix(kiln_span span, const char *prefix);
/* How many of the span's bytes are among `set`. */
size_t kiln_span_count(kiln_span span, const char *set);

/* A place in the text. Copy it to look ahead. */
typedef struct {
    kiln_span rest;
    kiln_span row; /* without its comment */
    size_t line;
} kiln_csv_rows;

/* Moves to the next row that holds more than separators. False at the end. */
bool kiln_csv_next_row(kiln_csv_rows *rows);

/* ';', ',', '\t', '|', or ' ' for any run of blanks, which is also what a lone cell gets. */
char kiln_csv_separator(kiln_span row);

/* Takes a cell off the row, without its padding and quotes. False when the row is used up. */
bool kiln_csv_next_cell(kiln_span *row, char separator, kiln_span *cell);

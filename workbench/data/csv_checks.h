/* The steps of kiln_csv_layout_find() that follow its finding the first row of numbers. Each may
 * refuse the text, or leave a caveat. */
#pragma once

#include "workbench/data/codec.h"
#include "workbench/data/csv_layout.h"

static inline kiln_label kiln_csv_quote(kiln_span span)
{
    return kiln_codec_excerpt(span.start, kiln_span_length(span));
}

/* csv_skipped.c: that no row of data was taken for a heading or a comment. */
bool kiln_csv_check_headings(kiln_csv_layout *layout, kiln_span text, kiln_error *error);
bool kiln_csv_check_comments(const kiln_csv_layout *layout, kiln_span text, kiln_error *error);

/* csv_labels.c: numbers that only name the columns or the rows. */
void kiln_csv_find_column_numbers(kiln_csv_layout *layout);
void kiln_csv_find_row_numbers(kiln_csv_layout *layout, kiln_span text);

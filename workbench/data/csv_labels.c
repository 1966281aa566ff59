/* Numbers that are no data: pandas and R number a table's rows, and pandas its nameless columns. */
#include "workbench/data/csv_checks.h"

static bool is_whole(kiln_span cell)
{
    return kiln_span_length(cell) <= 18 && kiln_span_is_made_of(cell, "0123456789");
}

/* -1 for any other cell. */
static gint64 whole_number(kiln_span cell)
{
    if (!is_whole(cell))
        return -1;
    gint64 number = 0;
    for (const char *at = cell.start; at < cell.end; at++)
        number = 10 * number + (*at - '0');
    return number;
}

/* Where the row starts, if it counts up from there in ones; else -1. */
static gint64 counts_from(kiln_span row, char separator)
{
    gint64 first = -1;
    gint64 count = 0;
    for (kiln_span cell; kiln_csv_next_cell(&row, separator, &cell);) {
        if (cell.start == cell.end)
            continue;
        first = count ? first : whole_number(cell);
        if (first < 0 || whole_number(cell) != first + count++)
            return -1;
    }
    return first;
}

static bool has_decimals(kiln_span cell)
{
    return kiln_span_count(cell, ".,") > 0;
}

/* Small tables often start 1,2,3 or 0,1 too, so the next row must be of another kind. */
static bool looks_like_header(const kiln_csv_layout *layout, gint64 start, kiln_span next)
{
    const size_t width = layout->extent.width;
    const size_t decimals = kiln_csv_count_cells(next, layout->separator, has_decimals);
    if (start > 0)
        return decimals == width;
    return decimals > 0 || (width > 2 && counts_from(next, layout->separator) < 0);
}

void kiln_csv_find_column_numbers(kiln_csv_layout *layout)
{
    const gint64 start = counts_from(layout->first.row, layout->separator);
    kiln_csv_rows next = layout->first;
    if (start < 0 || !kiln_csv_next_row(&next))
        return;
    const kiln_csv_extent below = kiln_csv_measure(next.row, layout->separator);
    const kiln_csv_extent heading = kiln_csv_measure(layout->heading.row, layout->separator);
    /* Beside a column of row numbers, ",0,1" can only be a header. */
    if (start == 0 && below.indent + 1 == layout->extent.indent &&
        below.width == layout->extent.width + 1 &&
        is_whole(kiln_csv_cell_at(next.row, layout->separator, below.indent))) {
        layout->heading = layout->first;
        layout->first = next;
        layout->extent = below;
    } else if (layout->extent.width > 1 && heading.width != layout->extent.width &&
               looks_like_header(layout, start, next.row)) {
        layout->caveat = "its first row counts up like a header that numbers the columns, and was "
                         "read as data. If it is a header, start it with “# ”.";
    }
}

typedef enum {
    COLUMN_OF_ANYTHING,
    COLUMN_OF_WHOLE_NUMBERS,
    COLUMN_COUNTS_ROWS, /* from 0 or from 1 */
} column_kind;

static column_kind kind_of_first_column(const kiln_csv_layout *layout)
{
    kiln_csv_rows rows = layout->first;
    column_kind kind = COLUMN_COUNTS_ROWS;
    gint64 expected = -1;
    do {
        const gint64 number =
            whole_number(kiln_csv_cell_at(rows.row, layout->separator, layout->extent.indent));
        if (number < 0)
            return COLUMN_OF_ANYTHING;
        if (expected < 0 ? number > 1 : number != expected)
            kind = COLUMN_OF_WHOLE_NUMBERS;
        expected = number + 1;
    } while (kiln_csv_next_row(&rows));
    return kind;
}

/* Columns at the left that every header leaves empty. A header reaches the last column. */
static size_t count_unnamed(const kiln_csv_layout *layout, kiln_span text)
{
    const kiln_csv_extent table = layout->extent;
    const size_t end = table.indent + table.width;
    size_t named = 0;
    kiln_csv_rows rows = {.rest = text};
    while (kiln_csv_next_row(&rows) && rows.line < layout->first.line) {
        const kiln_csv_extent header = kiln_csv_measure(rows.row, layout->separator);
        if (header.indent < end && header.indent + header.width >= end)
            named = MAX(named, end - header.indent);
    }
    return named > 0 && named < table.width ? table.width - named : 0;
}

/* Between blanks, and from R's write.table(), the header has no cell for the row numbers. A title
 * can be one cell short as well, but hardly in quotes, indented or with separators in it. */
static bool header_lacks_a_cell(const kiln_csv_layout *layout)
{
    const kiln_span heading = layout->heading.row;
    const kiln_csv_extent header = kiln_csv_measure(heading, layout->separator);
    if (header.width == 0 || header.indent > 0 || header.width + 1 != layout->extent.width)
        return false;
    return (*heading.start == '"' && *layout->first.row.start == '"') ||
           (layout->separator == ' ' ? *heading.start == ' ' : header.width > 1);
}

void kiln_csv_find_row_numbers(kiln_csv_layout *layout, kiln_span text)
{
    static const char left_out[] = "its first column has no heading, so it was left out as row "
                                   "numbers. If it is data, give it a heading.";
    static const char kept[] = "its first column has no heading and may only label the rows, yet "
                               "was read as data. Give it a heading, or remove it.";
    const size_t unnamed = count_unnamed(layout, text);
    if (unnamed == 0 && !header_lacks_a_cell(layout))
        return;
    const column_kind kind = kind_of_first_column(layout);
    const bool is_from_r = unnamed == 0 && *layout->first.row.start == '"' &&
                           kiln_span_count(layout->first.row, "\"") == 2;
    if ((unnamed == 1 || is_from_r) && kind != COLUMN_OF_ANYTHING) {
        layout->labels = 1;
        layout->caveat = kind == COLUMN_COUNTS_ROWS ? NULL : left_out;
    } else if (unnamed > 0 || kind == COLUMN_COUNTS_ROWS) {
        layout->caveat = kept;
    }
}

#include "workbench/data/csv_layout.h"

#include "base/error.h"
#include "workbench/data/csv_checks.h"
#include "workbench/data/csv_number.h"

static bool find_first_row(kiln_csv_layout *layout, kiln_error *error)
{
    kiln_csv_rows *rows = &layout->first;
    kiln_csv_rows last = {0};
    while (kiln_csv_next_row(rows)) {
        if (kiln_csv_is_row_of_numbers(rows->row))
            return true;
        last = *rows;
    }
    if (last.line == 0)
        return kiln_refuse(error, "%s holds no numbers.", layout->name);
    return kiln_refuse(
        error, "%s, line %zu: “%s” is not a number, and no row holds only numbers.", layout->name,
        last.line,
        kiln_csv_quote(kiln_csv_first_word(last.row, kiln_csv_separator(last.row))).text);
}

/* The first row that `separator` cuts, if each of them could as well be one number. */
static kiln_csv_rows first_in_doubt(const kiln_csv_layout *layout, char separator, kiln_type type)
{
    kiln_csv_rows rows = layout->first;
    kiln_csv_rows doubtful = {0};
    do {
        if (kiln_csv_separator(rows.row) != separator)
            continue;
        if (!kiln_csv_could_be_one_number(rows.row, separator, type))
            return (kiln_csv_rows){0};
        doubtful = doubtful.line ? doubtful : rows;
    } while (kiln_csv_next_row(&rows));
    return doubtful;
}

static bool names_columns(const kiln_csv_layout *layout)
{
    const size_t width = kiln_csv_measure(layout->heading.row, layout->separator).width;
    return layout->extent.width > 1 && width + layout->labels >= layout->extent.width &&
           width <= layout->extent.width;
}

/* As "Height, in m" and "Height (m)" do. A program would have spaced it like the numbers. */
static bool heading_reads_as_one(const kiln_csv_layout *layout)
{
    const kiln_span heading = layout->heading.row;
    if (layout->separator == ',')
        return memmem(heading.start, kiln_span_length(heading), ", ", 2) != NULL;
    const kiln_span last = kiln_csv_cell_at(heading, ' ', layout->extent.width - 1);
    return last.start < last.end && strchr(")]", last.end[-1]) &&
           kiln_span_count(heading, "([") == 1;
}

/* Commas that no row shows to be separators, or that turn up below a lone number. */
static bool check_commas(kiln_csv_layout *layout, kiln_type type, kiln_error *error)
{
    if (names_columns(layout) && !heading_reads_as_one(layout))
        return true;
    const kiln_csv_rows doubtful = first_in_doubt(layout, ',', type);
    if (doubtful.line && !names_columns(layout))
        return kiln_refuse(error,
                           "%s, line %zu: “%s” could be one number or several. For one, write it "
                           "like 1234.5; for several, put a space after the comma or name the "
                           "columns in a header.",
                           layout->name, doubtful.line, kiln_csv_quote(doubtful.row).text);
    if (doubtful.line)
        layout->caveat = "its commas were read as separating columns, but each row could be one "
                         "number with a decimal comma or thousands, under a heading with a comma "
                         "in it. For one column, write numbers like 1234.5.";
    return true;
}

/* Spaces that could all be grouping thousands. Nobody groups more than billions, and one row
 * with no heading is a list. */
static bool check_spaces(kiln_csv_layout *layout, kiln_type type, kiln_error *error)
{
    kiln_csv_rows next = layout->first;
    if (layout->extent.width > 4 || (names_columns(layout) && !heading_reads_as_one(layout)) ||
        (!layout->heading.line && !kiln_csv_next_row(&next)))
        return true;
    const kiln_csv_rows doubtful = first_in_doubt(layout, ' ', type);
    if (doubtful.line && kiln_csv_measure(layout->heading.row, ' ').width == 1)
        return kiln_refuse(error,
                           "%s, line %zu: “%s” could be one number or several. For one, write it "
                           "without a space between thousands; for several, name the columns in a "
                           "header.",
                           layout->name, doubtful.line, kiln_csv_quote(doubtful.row).text);
    if (doubtful.line)
        layout->caveat = "its spaces were read as separating columns, but each row could be one "
                         "number with spaces between its thousands. For one column, remove them.";
    return true;
}

static bool check_separator(kiln_csv_layout *layout, kiln_type type, kiln_error *error)
{
    if (layout->separator == ' ' && layout->extent.width > 1)
        return check_spaces(layout, type, error);
    return !strchr(", ", layout->separator) || check_commas(layout, type, error);
}

/* The first number that allows only one mark settles it. Failing that, 1.234 and 1,234 are
 * decimals where their mark is the usual one beside the separator. */
static bool find_decimal_mark(kiln_csv_layout *layout, kiln_error *error)
{
    const char *unusual = layout->separator == ';' ? "." : ",";
    kiln_csv_rows rows = layout->first;
    kiln_csv_rows doubtful = {0};
    do {
        kiln_span row = rows.row;
        for (kiln_span cell; kiln_csv_next_cell(&row, layout->separator, &cell);) {
            if ((layout->decimal_mark = kiln_csv_decimal_mark(cell)))
                return true;
            if (!doubtful.line && kiln_span_count(cell, unusual) && kiln_csv_is_number(cell))
                doubtful = (kiln_csv_rows){.row = cell, .line = rows.line};
        }
    } while (kiln_csv_next_row(&rows));
    layout->decimal_mark = layout->separator == ';' ? ',' : '.';
    return doubtful.line == 0 ||
           kiln_refuse(error,
                       "%s, line %zu: “%s” could have decimals or thousands. Add a 0 to the "
                       "decimals, or save the file without thousands separators.",
                       layout->name, doubtful.line, kiln_csv_quote(doubtful.row).text);
}

bool kiln_csv_layout_find(const char *name, kiln_span text, kiln_type type, kiln_csv_layout *layout,
                          kiln_error *error)
{
    *layout = (kiln_csv_layout){name, .heading.row = {text.start, text.start}, .first.rest = text};
    if (!find_first_row(layout, error))
        return false;
    layout->separator = kiln_csv_separator(layout->first.row);
    layout->extent = kiln_csv_measure(layout->first.row, layout->separator);
    if (!kiln_csv_check_headings(layout, text, error))
        return false;
    kiln_csv_find_column_numbers(layout);
    kiln_csv_find_row_numbers(layout, text);
    return kiln_csv_check_comments(layout, text, error) && check_separator(layout, type, error) &&
           find_decimal_mark(layout, error);
}

#include "workbench/data/csv_layout.h"

#include "base/error.h"
#include "model/value.h"
#include "workbench/data/codec.h"
#include "workbench/data/csv_number.h"

static kiln_label quote(kiln_span span)
{
    return kiln_codec_excerpt(span.start, kiln_span_length(span));
}

kiln_csv_extent kiln_csv_measure(kiln_span row, char separator)
{
    kiln_csv_extent extent = {0};
    kiln_span cell;
    for (size_t index = 0; kiln_csv_next_cell(&row, separator, &cell); index++) {
        if (cell.start == cell.end)
            continue;
        if (extent.width == 0)
            extent.indent = index;
        extent.width = index + 1 - extent.indent;
    }
    return extent;
}

/* The first filled cell that is no number; an empty span when there is none. */
static kiln_span first_word(kiln_span row, char separator)
{
    for (kiln_span cell; kiln_csv_next_cell(&row, separator, &cell);)
        if (cell.start < cell.end && !kiln_csv_is_number(cell))
            return cell;
    return (kiln_span){row.end, row.end};
}

static bool is_row_of_numbers(kiln_span row)
{
    const char separator = kiln_csv_separator(row);
    return kiln_span_length(first_word(row, separator)) == 0 &&
           kiln_csv_measure(row, separator).width > 0;
}

static bool find_first_row(kiln_csv_layout *layout, kiln_error *error)
{
    kiln_csv_rows *rows = &layout->first;
    kiln_csv_rows last = {0};
    while (kiln_csv_next_row(rows)) {
        if (is_row_of_numbers(rows->row))
            return true;
        last = *rows;
    }
    if (last.line == 0)
        return kiln_refuse(error, "%s holds no numbers.", layout->name);
    return kiln_refuse(error, "%s, line %zu: “%s” is not a number, and no row holds only numbers.",
                       layout->name, last.line,
                       quote(first_word(last.row, kiln_csv_separator(last.row))).text);
}

static size_t count_cells(kiln_span row, char separator, bool (*test)(kiln_span cell))
{
    size_t count = 0;
    for (kiln_span cell; kiln_csv_next_cell(&row, separator, &cell);)
        count += test(cell);
    return count;
}

/* Whether a row above the numbers is more likely data with a slip in it than a heading. */
static bool resembles_data(const kiln_csv_layout *layout, kiln_csv_rows at, bool follows_header)
{
    const size_t width = kiln_csv_measure(at.row, layout->separator).width;
    const size_t numbers = count_cells(at.row, layout->separator, kiln_csv_resembles_number);
    const size_t missing = count_cells(at.row, layout->separator, kiln_csv_stands_for_missing);
    const bool is_last = kiln_csv_next_row(&at) && at.line == layout->first.line;
    if (follows_header && is_last && numbers > 0)
        return true;
    if (width != layout->extent.width)
        return width > 1 && 2 * numbers > width;
    /* Blanks also cut a title such as "Results for 2024" into cells. */
    return numbers + missing == width ||
           (layout->separator == ' ' ? 2 * numbers >= width : numbers > 0);
}

static bool check_headings(const kiln_csv_layout *layout, kiln_span text, bool *names_columns,
                           kiln_error *error)
{
    kiln_csv_rows rows = {.rest = text};
    while (kiln_csv_next_row(&rows) && rows.line < layout->first.line) {
        if (resembles_data(layout, rows, *names_columns)) {
            const kiln_span word = first_word(rows.row, layout->separator);
            return kiln_refuse(error,
                               "%s, line %zu: “%s” is not a number. If this line is a heading, "
                               "start it with #.",
                               layout->name, rows.line,
                               quote(word.start < word.end ? word : rows.row).text);
        }
        *names_columns =
            kiln_csv_measure(rows.row, layout->separator).width == layout->extent.width;
    }
    return true;
}

bool kiln_csv_could_be_one_number(kiln_span row, kiln_type type)
{
    kiln_span cell;
    if (kiln_span_count(row, "\"") || !kiln_csv_next_cell(&row, '\n', &cell) ||
        kiln_span_count(cell, ",") + 1 == type.components)
        return false;
    kiln_value value;
    uint64_t scratch = 0;
    if (kiln_csv_number(cell, '.', &value) && kiln_value_store(value, type.scalar, &scratch, 0))
        return true;
    return kiln_scalar_is_real(type.scalar) && kiln_csv_number(cell, ',', &value);
}

/* Commas that no row shows to be separators, or that turn up below a lone number. */
static bool check_commas(const kiln_csv_layout *layout, kiln_type type, kiln_error *error)
{
    if (layout->separator != ',' && (layout->separator != ' ' || layout->extent.width > 1))
        return true;
    kiln_csv_rows rows = layout->first;
    kiln_csv_rows doubtful = {0};
    do {
        if (kiln_csv_separator(rows.row) != ',')
            continue;
        if (!kiln_csv_could_be_one_number(rows.row, type))
            return true;
        doubtful = doubtful.line ? doubtful : rows;
    } while (kiln_csv_next_row(&rows));
    return doubtful.line == 0 ||
           kiln_refuse(error,
                       "%s, line %zu: “%s” could be one number or several. For one, write it like "
                       "1234.5; for several, put a space after the comma or name the columns in a "
                       "header.",
                       layout->name, doubtful.line, quote(doubtful.row).text);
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
                       layout->name, doubtful.line, quote(doubtful.row).text);
}

bool kiln_csv_layout_find(const char *name, kiln_span text, kiln_type type, kiln_csv_layout *layout,
                          kiln_error *error)
{
    *layout = (kiln_csv_layout){.name = name, .first.rest = text};
    if (!find_first_row(layout, error))
        return false;
    layout->separator = kiln_csv_separator(layout->first.row);
    layout->extent = kiln_csv_measure(layout->first.row, layout->separator);
    bool names_columns = false;
    return check_headings(layout, text, &names_columns, error) &&
           ((names_columns && layout->extent.width > 1) || check_commas(layout, type, error)) &&
           find_decimal_mark(layout, error);
}

/* The lines that are skipped: a row of data must not be among them. */
#include "base/error.h"
#include "workbench/data/csv_checks.h"
#include "workbench/data/csv_error.h"
#include "workbench/data/csv_number.h"

/* Whether a row above the numbers is more likely data with a slip in it than a heading. */
static bool resembles_data(const kiln_csv_layout *layout, kiln_csv_rows at, bool follows_header)
{
    const char separator = layout->separator;
    const size_t width = kiln_csv_measure(at.row, separator).width;
    const size_t numbers = kiln_csv_count_cells(at.row, separator, kiln_csv_resembles_number);
    const size_t missing = kiln_csv_count_cells(at.row, separator, kiln_csv_stands_for_missing);
    const size_t errors = kiln_csv_count_cells(at.row, separator, kiln_csv_is_error);
    /* French has a blank in Err :502. */
    if (layout->extent.width == 1 && kiln_csv_is_error(kiln_csv_cell_at(at.row, '\n', 0)))
        return true;
    const bool is_last = kiln_csv_next_row(&at) && at.line == layout->first.line;
    if (follows_header && is_last && numbers + errors > 0)
        return true;
    if (width != layout->extent.width)
        return width > 1 && 2 * numbers > width;
    /* Blanks also cut a title such as "Results for 2024" into cells. */
    return numbers + missing == width || (separator == ' ' ? 2 * numbers >= width : numbers > 0);
}

bool kiln_csv_check_headings(kiln_csv_layout *layout, kiln_span text, kiln_error *error)
{
    kiln_csv_rows rows = {.rest = text};
    bool follows_header = false;
    while (kiln_csv_next_row(&rows) && rows.line < layout->first.line) {
        if (resembles_data(layout, rows, follows_header)) {
            const kiln_span word = kiln_csv_first_word(rows.row, layout->separator);
            return kiln_refuse(error,
                               "%s, line %zu: “%s” is not a number. If this line is a heading, "
                               "start it with “# ”.",
                               layout->name, rows.line,
                               kiln_csv_quote(word.start < word.end ? word : rows.row).text);
        }
        follows_header =
            kiln_csv_measure(rows.row, layout->separator).width == layout->extent.width;
        layout->heading = rows;
    }
    return true;
}

static bool may_be_data(kiln_span cell)
{
    return kiln_csv_is_number(cell) || kiln_csv_stands_for_missing(cell) ||
           kiln_csv_is_hashes(cell) || kiln_csv_is_shaped_like_error(cell);
}

/* A lone #END is a comment, and so is #RATE,100 above the numbers or #RUN 2 among them. */
static bool hides_cells(const kiln_csv_layout *layout, const kiln_csv_rows *at)
{
    const kiln_span line = {at->row.start, at->comment.end};
    const char separator = layout->separator;
    const kiln_span word = kiln_csv_cell_at(at->comment, separator, 0);
    const size_t width = kiln_csv_measure(line, separator).width;
    if (kiln_csv_count_cells(line, separator, may_be_data) != width)
        return false;
    if (kiln_csv_has_content(at->row))
        return kiln_csv_is_hashes(word) && at->line >= layout->first.line;
    return width == layout->extent.width &&
           (kiln_csv_is_hashes(word) || (kiln_csv_is_shaped_like_error(word) && width > 1 &&
                                         separator != ' ' && at->line > layout->first.line));
}

/* Moves on to a row of numbers, and gives the first comment on the way that hides cells. In a
 * single column, hashes that are ruled beside a title or another comment hide none. */
static kiln_csv_rows first_hiding_cells(const kiln_csv_layout *layout, kiln_csv_rows *rows)
{
    kiln_csv_rows found = {0};
    bool is_banner = false;
    while (kiln_csv_next_line(rows)) {
        const bool is_row = kiln_csv_has_content(rows->row);
        const bool has_comment = kiln_span_length(rows->comment) > 0;
        if (has_comment && hides_cells(layout, rows))
            found = found.line ? found : *rows;
        else if (is_row ? rows->line < layout->first.line : has_comment)
            is_banner = layout->extent.width == 1 && (!is_row || found.line);
        if (is_row && rows->line >= layout->first.line)
            break;
    }
    return is_banner && found.row.start == found.row.end ? (kiln_csv_rows){0} : found;
}

bool kiln_csv_check_comments(const kiln_csv_layout *layout, kiln_span text, kiln_error *error)
{
    const char *last = memrchr(text.start, '#', kiln_span_length(text));
    for (kiln_csv_rows rows = {.rest = text}; last && rows.rest.start <= last;) {
        const kiln_csv_rows found = first_hiding_cells(layout, &rows);
        if (found.line)
            return kiln_refuse(
                error,
                "%s, line %zu: “%s” is not a number. If it is a comment, start it with “# ”.",
                layout->name, found.line,
                kiln_csv_quote(kiln_csv_cell_at(found.comment, layout->separator, 0)).text);
    }
    return true;
}

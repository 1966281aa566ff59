#include "workbench/data/csv_rows.h"

#include "workbench/data/csv_error.h"

#include <glib.h>

static bool is_blank(char c)
{
    return c == ' ' || c == '\t';
}

static kiln_span trim(kiln_span span)
{
    static const char no_break_space[] = "\u00A0";
    while (span.start < span.end &&
           (is_blank(*span.start) || kiln_span_prefix(span, no_break_space)))
        span.start += is_blank(*span.start) ? 1 : 2;
    while (span.start < span.end) {
        if (is_blank(span.end[-1]))
            span.end--;
        else if (kiln_span_length(span) >= 2 && memcmp(span.end - 2, no_break_space, 2) == 0)
            span.end -= 2;
        else
            break;
    }
    return span;
}

static kiln_span without_comment(kiln_span line)
{
    for (const char *at = line.start; at < line.end; at++)
        if (*at == '#' && (at == line.start || is_blank(at[-1])) &&
            !kiln_csv_starts_with_error((kiln_span){at, line.end}))
            return (kiln_span){line.start, at};
    return line;
}

bool kiln_csv_has_content(kiln_span row)
{
    row = trim(row);
    for (const char *at = row.start; at < row.end; at++)
        if (!strchr(" \t,;|\"", *at))
            return true;
    return false;
}

bool kiln_csv_next_line(kiln_csv_rows *rows)
{
    kiln_span *rest = &rows->rest;
    if (rest->start == rest->end)
        return false;
    kiln_span line = {rest->start, rest->start};
    while (line.end < rest->end && *line.end != '\n' && *line.end != '\r')
        line.end++;
    rest->start = line.end;
    rest->start += kiln_span_prefix(*rest, "\r");
    rest->start += kiln_span_prefix(*rest, "\n");
    rows->line++;
    rows->row = without_comment(line);
    rows->comment = (kiln_span){rows->row.end, line.end};
    return true;
}

bool kiln_csv_next_row(kiln_csv_rows *rows)
{
    while (kiln_csv_next_line(rows))
        if (kiln_csv_has_content(rows->row))
            return true;
    return false;
}

char kiln_csv_separator(kiln_span row)
{
    row = trim(row);
    bool quoted = false;
    bool has_comma = false;
    bool has_separating_comma = false; /* one that cannot be inside a number */
    bool has_tab = false;
    bool is_aligned = false;
    for (const char *at = row.start; at < row.end; at++) {
        quoted ^= *at == '"';
        if (quoted)
            continue;
        if (*at == ';' || *at == '|')
            return *at;
        const bool before_digit = at + 1 < row.end && g_ascii_isdigit(at[1]);
        has_separating_comma |= *at == ',' && !before_digit;
        has_comma |= *at == ',';
        has_tab |= *at == '\t';
        is_aligned |= *at == ' ' || (*at == '\t' && at[-1] == '\t');
    }
    if (has_tab && !has_separating_comma)
        return is_aligned && !has_comma ? ' ' : '\t';
    return has_comma ? ',' : ' ';
}

bool kiln_csv_next_cell(kiln_span *row, char separator, kiln_span *cell)
{
    while (separator == ' ' && row->start < row->end && is_blank(*row->start))
        row->start++;
    if (row->start == row->end)
        return false;
    const char *at = row->start;
    for (bool quoted = false; at < row->end; at++) {
        quoted ^= *at == '"';
        if (!quoted && (separator == ' ' ? is_blank(*at) : *at == separator))
            break;
    }
    *cell = trim((kiln_span){row->start, at});
    row->start = at + (at < row->end);
    if (kiln_span_length(*cell) >= 2 && *cell->start == '"' && cell->end[-1] == '"')
        *cell = trim((kiln_span){cell->start + 1, cell->end - 1});
    return true;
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

size_t kiln_csv_count_cells(kiln_span row, char separator, bool (*test)(kiln_span cell))
{
    size_t count = 0;
    for (kiln_span cell; kiln_csv_next_cell(&row, separator, &cell);)
        count += test(cell);
    return count;
}

kiln_span kiln_csv_cell_at(kiln_span row, char separator, size_t index)
{
    for (kiln_span cell; kiln_csv_next_cell(&row, separator, &cell);)
        if (index-- == 0)
            return cell;
    return row;
}

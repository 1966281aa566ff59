#include "workbench/data/csv_rows.h"

#include <glib.h>

size_t kiln_span_prefix(kiln_span span, const char *prefix)
{
    const size_t length = strlen(prefix);
    return length <= kiln_span_length(span) && memcmp(span.start, prefix, length) == 0 ? length : 0;
}

size_t kiln_span_count(kiln_span span, const char *set)
{
    size_t count = 0;
    for (const char *at = span.start; at < span.end; at++)
        for (const char *member = set; *member; member++)
            count += *at == *member;
    return count;
}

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

/* #N/A, #DIV/0!, #NAME? and the like stand for a value, so they must not pass for comments. */
static bool is_spreadsheet_error(kiln_span text)
{
    const char *at = text.start + 1;
    while (at < text.end && (g_ascii_isupper(*at) || *at == '/' || *at == '0'))
        at++;
    return kiln_span_prefix(text, "#N/A") ||
           (at > text.start + 1 && at < text.end && (*at == '!' || *at == '?'));
}

static kiln_span without_comment(kiln_span line)
{
    for (const char *at = line.start; at < line.end; at++)
        if (*at == '#' && (at == line.start || is_blank(at[-1])) &&
            !is_spreadsheet_error((kiln_span){at, line.end}))
            return (kiln_span){line.start, at};
    return line;
}

static bool has_content(kiln_span row)
{
    row = trim(row);
    for (const char *at = row.start; at < row.end; at++)
        if (!strchr(" \t,;|\"", *at))
            return true;
    return false;
}

bool kiln_csv_next_row(kiln_csv_rows *rows)
{
    kiln_span *rest = &rows->rest;
    while (rest->start < rest->end) {
        kiln_span line = {rest->start, rest->start};
        while (line.end < rest->end && *line.end != '\n' && *line.end != '\r')
            line.end++;
        rest->start = line.end;
        rest->start += kiln_span_prefix(*rest, "\r");
        rest->start += kiln_span_prefix(*rest, "\n");
        rows->line++;
        rows->row = without_comment(line);
        if (has_content(rows->row))
            return true;
    }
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

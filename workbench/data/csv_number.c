#include "workbench/data/csv_number.h"

#include "model/value.h"
#include "workbench/data/csv_error.h"

#include <glib.h>

enum {
    LONGEST_NUMBER = 400
}; /* the largest double in full has 309 digits */

static size_t leading_digits(kiln_span text)
{
    size_t count = 0;
    while (count < kiln_span_length(text) && kiln_is_digit(text.start[count]))
        count++;
    return count;
}

/* The length of the thousands separator that starts `text`, if just three digits follow it. */
static size_t group_separator(kiln_span text, char mark)
{
    const char *const separators[] = {
        mark == '.' ? "," : ".", " ", "'", "\u00A0", "\u202F", "\u2019"};
    for (size_t i = 0; i < G_N_ELEMENTS(separators); i++) {
        const size_t length = kiln_span_prefix(text, separators[i]);
        if (length && leading_digits((kiln_span){text.start + length, text.end}) == 3)
            return length;
    }
    return 0;
}

/* Respells the cell as C would. `plain` has room for all of it. */
static void respell(kiln_span cell, char mark, char *plain)
{
    const size_t minus = kiln_span_prefix(cell, "-") + kiln_span_prefix(cell, "\u2212");
    if (minus)
        *plain++ = '-';
    cell.start += minus;
    if (!minus && kiln_span_length(cell) > 1 && *cell.start == '+')
        *plain++ = *cell.start++;

    size_t digits = leading_digits(cell);
    const bool may_group = digits >= 1 && digits <= 3 && *cell.start != '0';
    for (; digits > 0; digits = leading_digits(cell)) {
        plain = mempcpy(plain, cell.start, digits);
        cell.start += digits;
        cell.start += may_group && cell.start < cell.end ? group_separator(cell, mark) : 0;
    }
    for (const char *at = cell.start; at < cell.end; at++) /* a stray point becomes a comma */
        *plain++ = (char)(*at == mark ? '.' : *at == '.' ? ',' : *at);
    *plain = '\0';
}

bool kiln_csv_number(kiln_span cell, char mark, kiln_value *value)
{
    char plain[LONGEST_NUMBER + 1];
    if (cell.start == cell.end || kiln_span_length(cell) > LONGEST_NUMBER)
        return false;
    respell(cell, mark, plain);
    const char *end = kiln_value_read(plain, value);
    if (end == plain && !kiln_is_space(*plain)) {
        kiln_read_double(plain, &end);
        value->kind = KILN_VALUE_NONE;
    }
    return !*end;
}

bool kiln_csv_is_number(kiln_span cell)
{
    kiln_value value;
    return kiln_csv_number(cell, '.', &value) || kiln_csv_number(cell, ',', &value);
}

char kiln_csv_decimal_mark(kiln_span cell)
{
    kiln_value value;
    if (kiln_span_count(cell, ".,") == 0)
        return 0;
    const bool with_point = kiln_csv_number(cell, '.', &value);
    return (char)(with_point == kiln_csv_number(cell, ',', &value) ? 0 : with_point ? '.' : ',');
}

kiln_span kiln_csv_first_word(kiln_span row, char separator)
{
    for (kiln_span cell; kiln_csv_next_cell(&row, separator, &cell);)
        if (cell.start < cell.end && !kiln_csv_is_number(cell))
            return cell;
    return (kiln_span){row.end, row.end};
}

bool kiln_csv_is_row_of_numbers(kiln_span row)
{
    const char separator = kiln_csv_separator(row);
    return kiln_span_length(kiln_csv_first_word(row, separator)) == 0 &&
           kiln_csv_measure(row, separator).width > 0;
}

bool kiln_csv_could_be_one_number(kiln_span row, char separator, kiln_type type)
{
    kiln_span cell;
    if (kiln_span_count(row, "\"") || !kiln_csv_next_cell(&row, '\n', &cell) ||
        kiln_span_count(cell, (char[]){separator, 0}) + 1 == type.components)
        return false;
    kiln_value value;
    uint64_t scratch = 0;
    if (kiln_csv_number(cell, '.', &value) && kiln_value_store(value, type.scalar, &scratch, 0))
        return true;
    return kiln_scalar_is_real(type.scalar) && kiln_csv_number(cell, ',', &value);
}

bool kiln_csv_stands_for_missing(kiln_span cell)
{
    static const char *const words[] = {"NA",   "N/A", "n.a.", "<NA>", "null",
                                        "None", "-",   "?",    NULL};
    return kiln_span_is_among(cell, words) || kiln_csv_is_error(cell);
}

/* Of any script. */
static bool has_digit(kiln_span cell)
{
    for (const char *at = cell.start; at < cell.end; at++)
        if (g_unichar_isdigit(g_utf8_get_char_validated(at, cell.end - at)))
            return true;
    return false;
}

bool kiln_csv_resembles_number(kiln_span cell)
{
    if (kiln_csv_is_number(cell))
        return true;
    size_t letters = 0;
    for (const char *at = cell.start; at < cell.end; at++)
        letters += g_ascii_isalpha(*at);
    if (!has_digit(cell))
        return false;
    if (g_ascii_isalpha(*cell.start)) /* l.5 and O7 are slips, where x1 is a name */
        return letters == 1 && (kiln_span_count(cell, ".,") || strchr("lIO", *cell.start));
    const bool starts_as_one = kiln_is_digit(*cell.start) || strchr("+-.", *cell.start);
    return letters <= 1 || (starts_as_one && kiln_span_count(cell, " ") == 0);
}

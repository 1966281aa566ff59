/* Numbers to and from text, always with a decimal point whatever the embedder's locale. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>

#define KILN_PRINTF(format_at, first_at) __attribute__((format(printf, format_at, first_at)))

/* snprintf() and strtod() in the C locale. The length returned is what the whole text needs; a text
 * that does not fit is cut between characters. */
size_t kiln_print(char *text, size_t size, const char *format, ...) KILN_PRINTF(3, 4);
size_t kiln_vprint(char *text, size_t size, const char *format, va_list args) KILN_PRINTF(3, 0);
double kiln_read_double(const char *text, const char **end);

/* A short text returned by value, to use inside one expression: kiln_format_count(n).text. */
typedef struct {
    char text[72];
} kiln_label;

kiln_label kiln_format_count(size_t count);          /* 1,000,000 */
kiln_label kiln_format_bytes(size_t bytes);          /* 48 KiB */
kiln_label kiln_format_number(double number);        /* 10100, 0.25, 1e+30 */
kiln_label kiln_format_sizes(const size_t sizes[3]); /* 16,16: up to the first zero */
kiln_label kiln_format_excerpt(const char *text);    /* its start, to quote in a message */

static inline const char *kiln_plural(size_t count)
{
    return count == 1 ? "" : "s";
}

bool kiln_is_space(char c);
bool kiln_is_digit(char c);
bool kiln_is_name_char(char c);
/* The length of the C identifier at `text`; 0 when none starts there. */
size_t kiln_name_length(const char *text);
/* The same, with any fields after it, as in "body.speed.x". */
size_t kiln_path_length(const char *text);
/* Whether `name`, which may be NULL, is `whole` with a field after it. */
bool kiln_is_field_of(const char *name, const char *whole);
#define KILN_BYTE_ORDER_MARK "\xEF\xBB\xBF"
/* Of the one that `text` starts with, or 0. */
size_t kiln_bom_length(const char *text, size_t size);
const char *kiln_skip_spaces(const char *text);
/* Where a line starts, counting from 1; the text's end if it has fewer. */
const char *kiln_line_start(const char *text, size_t line);
/* What follows the last slash. */
const char *kiln_base_name(const char *path);

#include "base/text.h"

#include "base/bounds.h"

#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static locale_t enter_c_locale(void)
{
    return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

static void leave_c_locale(locale_t previous)
{
    const locale_t c_locale = uselocale(previous);
    if (c_locale != previous)
        freelocale(c_locale);
}

/* Ends a text that was cut at `length` before the character that the cut split, if any. */
static void drop_split_character(char *text, size_t length)
{
    for (size_t kept = 1; kept <= 3 && kept <= length; kept++) {
        const unsigned char byte = (unsigned char)text[length - kept];
        if ((byte & 0xC0) == 0x80)
            continue;
        const size_t needed = byte >= 0xF0 ? 4 : byte >= 0xE0 ? 3 : byte >= 0xC0 ? 2 : 1;
        if (kept < needed)
            text[length - kept] = '\0';
        return;
    }
}

size_t kiln_vprint(char *text, size_t size, const char *format, va_list args)
{
    const locale_t previous = enter_c_locale();
    const int length = vsnprintf(text, size, format, args);
    leave_c_locale(previous);
    if (size > 0 && length >= 0 && (size_t)length >= size)
        drop_split_character(text, size - 1);
    return length < 0 ? 0 : (size_t)length;
}

size_t kiln_print(char *text, size_t size, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    const size_t length = kiln_vprint(text, size, format, args);
    va_end(args);
    return length;
}

double kiln_read_double(const char *text, const char **end)
{
    const locale_t previous = enter_c_locale();
    char *stop = NULL;
    const double number = strtod(text, &stop);
    leave_c_locale(previous);
    if (end)
        *end = stop;
    return number;
}

kiln_label kiln_format_count(size_t count)
{
    char digits[24];
    const size_t length = kiln_print(digits, sizeof digits, "%zu", count);
    kiln_label label = {""};
    char *out = label.text;
    for (size_t i = 0; i < length; i++) {
        if (i > 0 && (length - i) % 3 == 0)
            *out++ = ',';
        *out++ = digits[i];
    }
    return label;
}

kiln_label kiln_format_bytes(size_t bytes)
{
    static const char *const units[] = {"bytes", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB"};
    double amount = (double)bytes;
    size_t unit = 0;
    for (; amount >= 1024; unit++)
        amount /= 1024;
    kiln_label label;
    kiln_print(label.text, sizeof label.text, amount >= 100 ? "%.0f %s" : "%.3g %s", amount,
               bytes == 1 ? "byte" : units[unit]);
    return label;
}

kiln_label kiln_format_number(double number)
{
    kiln_label label;
    const bool whole = fabs(number) < 1e16 && number == floor(number);
    kiln_print(label.text, sizeof label.text, whole ? "%.0f" : "%.10g", number);
    return label;
}

kiln_label kiln_format_sizes(const size_t sizes[3])
{
    kiln_label label = {""};
    size_t used = 0;
    for (size_t i = 0; i < 3 && sizes[i]; i++)
        used +=
            kiln_print(label.text + used, sizeof label.text - used, i ? ",%zu" : "%zu", sizes[i]);
    return label;
}

kiln_label kiln_format_excerpt(const char *text)
{
    kiln_label label;
    size_t length = strnlen(text, sizeof label.text - sizeof "…");
    while (length > 0 && (text[length] & 0xC0) == 0x80) /* keep UTF-8 whole */
        length--;
    kiln_print(label.text, sizeof label.text, "%.*s%s", (int)length, text, text[length] ? "…" : "");
    return label;
}

bool kiln_is_space(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

bool kiln_is_digit(char c)
{
    return c >= '0' && c <= '9';
}

bool kiln_is_name_char(char c)
{
    return kiln_is_digit(c) || c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

size_t kiln_name_length(const char *text)
{
    size_t length = 0;
    if (!kiln_is_digit(text[0]))
        while (kiln_is_name_char(text[length]))
            length++;
    return length;
}

size_t kiln_path_length(const char *text)
{
    size_t length = kiln_name_length(text);
    while (length > 0 && text[length] == '.' && kiln_name_length(text + length + 1))
        length += 1 + kiln_name_length(text + length + 1);
    return length;
}

bool kiln_is_field_of(const char *name, const char *whole)
{
    return name && strncmp(name, whole, strlen(whole)) == 0 && name[strlen(whole)] == '.';
}

size_t kiln_bom_length(const char *text, size_t size)
{
    const size_t length = strlen(KILN_BYTE_ORDER_MARK);
    return size >= length && memcmp(text, KILN_BYTE_ORDER_MARK, length) == 0 ? length : 0;
}

const char *kiln_skip_spaces(const char *text)
{
    while (kiln_is_space(*text))
        text++;
    return text;
}

const char *kiln_base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *kiln_line_start(const char *text, size_t line)
{
    for (size_t i = 1; i < line && *text; i++) {
        text += strcspn(text, "\n");
        text += *text != '\0';
    }
    return text;
}

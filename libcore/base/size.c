#include "base/size.h"

#include "base/error.h"

#include <math.h>
#include <string.h>

static const char *read_suffix(const char *text, double *number)
{
    static const char letters[] = "kKmMgG";
    const char *letter = *text ? strchr(letters, *text) : NULL;
    if (!letter)
        return (*text == 'f' || *text == 'F' || *text == 'u' || *text == 'U') ? text + 1 : text;
    const bool binary = text[1] == 'i' || text[1] == 'I';
    const ptrdiff_t power = (letter - letters) / 2 + 1;
    const double scaled = *number * pow(binary ? 1024 : 1000, (double)power);
    /* 1.1 has no exact double, yet 1.1M means exactly 1,100,000. */
    *number = fabs(scaled - round(scaled)) <= scaled * 1e-15 ? round(scaled) : scaled;
    return text + (binary ? 2 : 1);
}

const char *kiln_number_read(const char *text, double *number)
{
    if (!kiln_is_digit(text[0]) && !(text[0] == '.' && kiln_is_digit(text[1])))
        return text;
    char plain[96];
    size_t taken_from[sizeof plain];
    size_t length = 0;
    size_t at = 0;
    for (; text[at] && length + 1 < sizeof plain; at++) {
        if (text[at] == '_' && kiln_is_digit(text[at - 1]) && kiln_is_digit(text[at + 1]))
            continue;
        taken_from[length] = at;
        plain[length++] = text[at];
    }
    taken_from[length] = at;
    plain[length] = '\0';
    const char *end = NULL;
    *number = kiln_read_double(plain, &end);
    return read_suffix(text + taken_from[end - plain], number);
}

/* Drops the commas of 1,000,000 and the space of "16 M". Any other comma stays, to be refused. */
static void drop_separators(const char *text, char *plain, size_t size)
{
    size_t length = 0;
    for (const char *at = text; *at && length + 1 < size; at++) {
        const bool groups = *at == ',' && at > text && kiln_is_digit(at[-1]) &&
                            strspn(at + 1, "0123456789") == 3 && text[0] != '0';
        const bool pads = kiln_is_space(*at) && !kiln_is_digit(*kiln_skip_spaces(at));
        if (!groups && !pads)
            plain[length++] = *at;
    }
    plain[length] = '\0';
}

bool kiln_size_parse(const char *text, const char *what, size_t smallest, size_t largest,
                     size_t *size, kiln_error *error)
{
    char plain[64] = "";
    text = kiln_skip_spaces(text);
    const bool negative = text[0] == '-';
    double number = NAN;
    if (strnlen(text, sizeof plain) < sizeof plain) {
        drop_separators(text + (negative || text[0] == '+'), plain, sizeof plain);
        if (*kiln_number_read(plain, &number))
            number = NAN;
    }
    if (isnan(number))
        return kiln_refuse(error, "%s “%s” is not a number. Write it like 1000, 1e6, 16M or 4Ki.",
                           what, kiln_format_excerpt(text).text);
    if (negative || number < (double)smallest || number > (double)largest ||
        number != floor(number))
        return kiln_refuse(error, "%s must be a whole number from %s to %s, not %s.", what,
                           kiln_format_count(smallest).text, kiln_format_count(largest).text, text);
    *size = (size_t)number;
    return true;
}

size_t kiln_shape_rank(const size_t shape[3])
{
    size_t rank = 0;
    while (rank < 3 && shape[rank])
        rank++;
    return rank;
}

size_t kiln_shape_volume(const size_t shape[3])
{
    size_t volume = shape[0];
    for (size_t i = 1; i < kiln_shape_rank(shape); i++)
        volume = kiln_size_times(volume, shape[i]);
    return volume;
}

size_t kiln_size_common_divisor(size_t a, size_t b)
{
    return b ? kiln_size_common_divisor(b, a % b) : a;
}

size_t kiln_shape_multiple(const size_t shape[3])
{
    size_t multiple = 1;
    for (size_t d = 0; d < kiln_shape_rank(shape); d++)
        multiple =
            kiln_size_times(multiple, shape[d] / kiln_size_common_divisor(multiple, shape[d]));
    return multiple;
}

int kiln_size_compare(const void *a, const void *b)
{
    const size_t one = *(const size_t *)a, other = *(const size_t *)b;
    return (one > other) - (one < other);
}

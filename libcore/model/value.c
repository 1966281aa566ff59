#include "model/value.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

kiln_value kiln_value_load(kiln_scalar scalar, const void *data, size_t index)
{
    if (scalar == KILN_LONG)
        return (kiln_value){KILN_VALUE_SIGNED, .integer = ((const int64_t *)data)[index]};
    if (scalar == KILN_ULONG)
        return (kiln_value){KILN_VALUE_UNSIGNED, .natural = ((const uint64_t *)data)[index]};
    double number = 0;
    kiln_scalar_load(scalar, (const char *)data + index * kiln_scalar_size(scalar), 1, &number);
    if (!kiln_scalar_is_real(scalar))
        return (kiln_value){KILN_VALUE_SIGNED, .integer = (int64_t)number};
    return (kiln_value){scalar == KILN_DOUBLE ? KILN_VALUE_DOUBLE : KILN_VALUE_FLOAT,
                        .real = number};
}

bool kiln_value_store(kiln_value value, kiln_scalar scalar, void *data, size_t index)
{
    const bool whole = value.kind == KILN_VALUE_SIGNED || value.kind == KILN_VALUE_UNSIGNED;
    if (whole && (scalar == KILN_LONG || scalar == KILN_ULONG)) {
        ((uint64_t *)data)[index] = value.natural;
        return value.integer >= 0 || (scalar == KILN_LONG) == (value.kind == KILN_VALUE_SIGNED);
    }
    /* As a double, -2^63 is what a whole number just past the lowest long was rounded to. */
    const double number = kiln_value_number(value);
    void *element = (char *)data + index * kiln_scalar_size(scalar);
    return kiln_scalar_store(scalar, &number, 1, element) == 1 &&
           (kiln_scalar_is_real(scalar) || (number == trunc(number) && number > -0x1p63));
}

static bool read_whole(const char *text, const char *end, kiln_value *value)
{
    char *whole_end = NULL;
    errno = 0;
    if (*text == '-')
        *value = (kiln_value){KILN_VALUE_SIGNED, .integer = strtoll(text, &whole_end, 10)};
    else
        *value = (kiln_value){KILN_VALUE_UNSIGNED, .natural = strtoull(text, &whole_end, 10)};
    const bool negative_zero = *text == '-' && value->integer == 0;
    return errno == 0 && whole_end == end && !negative_zero;
}

const char *kiln_value_read(const char *text, kiln_value *value)
{
    const char *end = text;
    errno = 0;
    const double number = kiln_is_space(*text) ? 0 : kiln_read_double(text, &end);
    if (end == text || (errno == ERANGE && isinf(number)))
        return text;
    if (!read_whole(text, end, value))
        *value = (kiln_value){KILN_VALUE_DOUBLE, .real = number};
    return end;
}

double kiln_value_number(kiln_value value)
{
    switch (value.kind) {
    case KILN_VALUE_SIGNED: return (double)value.integer;
    case KILN_VALUE_UNSIGNED: return (double)value.natural;
    case KILN_VALUE_FLOAT:
    case KILN_VALUE_DOUBLE: return value.real;
    default: return NAN;
    }
}

static kiln_label format_real(double number, bool single)
{
    kiln_label label;
    if (isnan(number))
        return (kiln_label){"nan"};
    if (fabs(number) < 1e15 && number == trunc(number) && !(number == 0 && signbit(number))) {
        kiln_print(label.text, sizeof label.text, "%" PRId64, (int64_t)number);
        return label;
    }
    const int most = single ? 9 : 17;
    for (int digits = most - 2; digits <= most; digits++) {
        kiln_print(label.text, sizeof label.text, "%.*g", digits, number);
        const double back = digits < most ? kiln_read_double(label.text, NULL) : number;
        if (single ? (float)back == (float)number : back == number)
            break;
    }
    return label;
}

kiln_label kiln_value_format(kiln_value value)
{
    kiln_label label = {""};
    if (value.kind == KILN_VALUE_SIGNED)
        kiln_print(label.text, sizeof label.text, "%" PRId64, value.integer);
    else if (value.kind == KILN_VALUE_UNSIGNED)
        kiln_print(label.text, sizeof label.text, "%" PRIu64, value.natural);
    else if (value.kind != KILN_VALUE_NONE)
        label = format_real(value.real, value.kind == KILN_VALUE_FLOAT);
    return label;
}

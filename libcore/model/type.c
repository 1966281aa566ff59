#include "model/type.h"

#include "base/bounds.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    size_t size;
    double lowest, highest, epsilon, tiny;
} scalars[] = {
    [KILN_CHAR] = {"char", 1, INT8_MIN, INT8_MAX, 0, 0},
    [KILN_UCHAR] = {"uchar", 1, 0, UINT8_MAX, 0, 0},
    [KILN_SHORT] = {"short", 2, INT16_MIN, INT16_MAX, 0, 0},
    [KILN_USHORT] = {"ushort", 2, 0, UINT16_MAX, 0, 0},
    [KILN_INT] = {"int", 4, INT32_MIN, INT32_MAX, 0, 0},
    [KILN_UINT] = {"uint", 4, 0, UINT32_MAX, 0, 0},
    /* The highest of these two are the last doubles that still fit. */
    [KILN_LONG] = {"long", 8, -0x1p63, 0x1.fffffffffffffp62, 0, 0},
    [KILN_ULONG] = {"ulong", 8, 0, 0x1.fffffffffffffp63, 0, 0},
    [KILN_HALF] = {"half", 2, -65504, 65504, 0x1p-10, 0x1p-14},
    [KILN_FLOAT] = {"float", 4, -FLT_MAX, FLT_MAX, FLT_EPSILON, FLT_MIN},
    [KILN_DOUBLE] = {"double", 8, -DBL_MAX, DBL_MAX, DBL_EPSILON, DBL_MIN},
};

const char *kiln_scalar_name(kiln_scalar scalar)
{
    return scalars[scalar].name;
}

size_t kiln_scalar_size(kiln_scalar scalar)
{
    return scalars[scalar].size;
}

bool kiln_scalar_is_real(kiln_scalar scalar)
{
    return scalar >= KILN_HALF;
}

double kiln_scalar_lowest(kiln_scalar scalar)
{
    return scalars[scalar].lowest;
}

double kiln_scalar_highest(kiln_scalar scalar)
{
    return scalars[scalar].highest;
}

double kiln_scalar_epsilon(kiln_scalar scalar)
{
    return scalars[scalar].epsilon;
}

double kiln_scalar_tiny(kiln_scalar scalar)
{
    return scalars[scalar].tiny;
}

static double from_half(uint16_t half)
{
    const int exponent = (half >> 10) & 31;
    const int fraction = half & 1023;
    const double size = exponent == 31  ? (fraction ? NAN : INFINITY)
                        : exponent == 0 ? fraction * 0x1p-24
                                        : (1024 + fraction) * 0x1p-25 * (1 << exponent);
    return half & 0x8000 ? -size : size;
}

static uint16_t to_half(double number)
{
    const int sign = signbit(number) ? 0x8000 : 0;
    const double size = fabs(number);
    if (!(size < 65520))
        return (uint16_t)(isnan(size) ? 0x7E00 : sign | 0x7C00);
    const int exponent = size < 0x1p-14 ? -14 : ilogb(size);
    /* A fraction that rounds up to 2 carries into the exponent, as it should. */
    return (uint16_t)(sign | ((exponent + 14) * 1024 + (int)rint(ldexp(size, 10 - exponent))));
}

#define LOAD(type, convert)                                                                        \
    for (size_t k = 0; k < count; k++)                                                             \
        numbers[k] = convert(((const type *)data)[k]);                                             \
    break

void kiln_scalar_load(kiln_scalar scalar, const void *data, size_t count, double *numbers)
{
    switch (scalar) {
    case KILN_CHAR: LOAD(int8_t, (double));
    case KILN_UCHAR: LOAD(uint8_t, (double));
    case KILN_SHORT: LOAD(int16_t, (double));
    case KILN_USHORT: LOAD(uint16_t, (double));
    case KILN_INT: LOAD(int32_t, (double));
    case KILN_UINT: LOAD(uint32_t, (double));
    case KILN_LONG: LOAD(int64_t, (double));
    case KILN_ULONG: LOAD(uint64_t, (double));
    case KILN_HALF: LOAD(uint16_t, from_half);
    case KILN_FLOAT: LOAD(float, (double));
    case KILN_DOUBLE: LOAD(double, (double));
    }
}

static bool fits(kiln_scalar scalar, double number)
{
    if (kiln_scalar_is_real(scalar)) /* up to half a step above the highest still rounds to it */
        return !isfinite(number) ||
               fabs(number) < scalars[scalar].highest * (1 + scalars[scalar].epsilon / 4) ||
               scalar == KILN_DOUBLE;
    return trunc(number) >= scalars[scalar].lowest && trunc(number) <= scalars[scalar].highest;
}

static size_t first_misfit(kiln_scalar scalar, const double *numbers, size_t count)
{
    const double lowest = scalars[scalar].lowest;
    const double highest = scalars[scalar].highest;
    double doubtful = 0; /* a double, so that this loop vectorises */
    for (size_t k = 0; k < count; k++)
        doubtful = ((numbers[k] >= lowest) & (numbers[k] <= highest)) ? doubtful : 1;
    for (size_t k = 0; doubtful != 0 && k < count; k++)
        if (!fits(scalar, numbers[k]))
            return k;
    return count;
}

static inline double clamp(double number, double lowest, double highest)
{
    const double raised = number > lowest ? number : lowest;
    return raised < highest ? raised : highest;
}

#define STORE(type, value)                                                                         \
    for (size_t k = 0; k < count; k++)                                                             \
        ((type *)data)[k] = (type)(value);                                                         \
    break

size_t kiln_scalar_store(kiln_scalar scalar, const double *numbers, size_t count, void *data)
{
    const double lowest = scalars[scalar].lowest;
    const double highest = scalars[scalar].highest;
    switch (scalar) {
    case KILN_CHAR: STORE(int8_t, clamp(numbers[k], lowest, highest));
    case KILN_UCHAR: STORE(uint8_t, clamp(numbers[k], lowest, highest));
    case KILN_SHORT: STORE(int16_t, clamp(numbers[k], lowest, highest));
    case KILN_USHORT: STORE(uint16_t, clamp(numbers[k], lowest, highest));
    case KILN_INT: STORE(int32_t, clamp(numbers[k], lowest, highest));
    case KILN_UINT: STORE(uint32_t, clamp(numbers[k], lowest, highest));
    case KILN_LONG: STORE(int64_t, clamp(numbers[k], lowest, highest));
    case KILN_ULONG: STORE(uint64_t, clamp(numbers[k], lowest, highest));
    case KILN_HALF: STORE(uint16_t, to_half(numbers[k]));
    case KILN_FLOAT: STORE(float, numbers[k]);
    case KILN_DOUBLE: STORE(double, numbers[k]);
    }
    return first_misfit(scalar, numbers, count);
}

/* "[5]" gives 5, and any other text 0. */
static size_t list_length(const char *text)
{
    char *end = NULL;
    const size_t length =
        text[0] == '[' && kiln_is_digit(text[1]) ? strtoul(text + 1, &end, 10) : 0;
    return end && strcmp(end, "]") == 0 && length <= KILN_MAX_STRUCT_NUMBERS ? length : 0;
}

bool kiln_type_parse(const char *name, kiln_type *type)
{
    static const char *const widths[] = {
        [1] = "", [2] = "2", [3] = "3", [4] = "4", [8] = "8", [16] = "16"};
    const bool spelt_unsigned = strncmp(name, "unsigned ", 9) == 0;
    if (spelt_unsigned)
        name += 9;
    for (size_t scalar = 0; scalar < KILN_SCALAR_COUNT; scalar++) {
        if (spelt_unsigned && scalars[scalar].name[0] != 'u')
            continue;
        const char *stem = scalars[scalar].name + spelt_unsigned;
        if (strncmp(name, stem, strlen(stem)) != 0)
            continue;
        if (list_length(name + strlen(stem))) {
            *type =
                (kiln_type){(kiln_scalar)scalar, list_length(name + strlen(stem)), .is_list = true};
            return true;
        }
        for (size_t width = 1; width < KILN_LENGTH(widths); width++) {
            if (widths[width] && strcmp(name + strlen(stem), widths[width]) == 0) {
                *type = (kiln_type){(kiln_scalar)scalar, .components = width};
                return true;
            }
        }
    }
    return false;
}

kiln_label kiln_type_name(kiln_type type)
{
    kiln_label label;
    if (type.is_list)
        kiln_print(label.text, sizeof label.text, "%s[%zu]", scalars[type.scalar].name,
                   type.components);
    else if (type.opaque)
        kiln_print(label.text, sizeof label.text, "%zu-byte struct", type.components);
    else if (type.components > 1)
        kiln_print(label.text, sizeof label.text, "%s%zu", scalars[type.scalar].name,
                   type.components);
    else
        kiln_print(label.text, sizeof label.text, "%s", scalars[type.scalar].name);
    return label;
}

bool kiln_type_equal(kiln_type a, kiln_type b)
{
    return a.scalar == b.scalar && a.components == b.components && a.opaque == b.opaque;
}

bool kiln_type_is_bytes(kiln_type type)
{
    return scalars[type.scalar].size == 1 && !type.opaque;
}

bool kiln_type_is_padded(kiln_type type)
{
    return type.components == 3 && !type.opaque && !type.is_list;
}

size_t kiln_type_dense_size(kiln_type type)
{
    return type.components * scalars[type.scalar].size;
}

size_t kiln_type_size(kiln_type type)
{
    return (type.components + kiln_type_is_padded(type)) * scalars[type.scalar].size;
}

void kiln_type_pad(kiln_type type, const void *dense, size_t count, void *padded)
{
    const size_t used = kiln_type_dense_size(type);
    const size_t size = kiln_type_size(type);
    memset(padded, 0, count * size);
    for (size_t k = 0; k < count; k++)
        memcpy((char *)padded + k * size, (const char *)dense + k * used, used);
}

void kiln_type_unpad(kiln_type type, const void *padded, size_t count, void *dense)
{
    const size_t used = kiln_type_dense_size(type);
    const size_t size = kiln_type_size(type);
    for (size_t k = 0; k < count; k++)
        memcpy((char *)dense + k * used, (const char *)padded + k * size, used);
}

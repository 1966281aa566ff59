#include "tests/fuzz/arrays.h"

#include "base/host.h"
#include "model/value.h"
#include "tests/fuzz/properties.h"
#include "tests/fuzz/random.h"

static double number_at(kiln_scalar scalar, const void *values, size_t index)
{
    return kiln_value_number(kiln_value_load(scalar, values, index));
}

void *random_values(kiln_scalar scalar, size_t count)
{
    const size_t size = kiln_scalar_size(scalar);
    char *values = g_malloc_n(count, size);
    for (size_t i = 0; i < count; i++) {
        memcpy(values + i * size, &(guint64){random_bits()}, size);
        if (one_in(3) || isnan(number_at(scalar, values, i)))
            kiln_scalar_store(scalar, &(double){(double)random_below(400) / 4}, 1,
                              values + i * size);
    }
    return values;
}

void append_value(GString *text, kiln_scalar scalar, const void *values, size_t index)
{
    if (scalar == KILN_LONG)
        g_string_append_printf(text, "%" G_GINT64_FORMAT, ((const gint64 *)values)[index]);
    else if (scalar == KILN_ULONG)
        g_string_append_printf(text, "%" G_GUINT64_FORMAT, ((const guint64 *)values)[index]);
    else
        g_string_append_printf(text, "%.17g", number_at(scalar, values, index));
}

static void assert_same_values(kiln_scalar scalar, const kiln_data *found, const kiln_data *wanted)
{
    const size_t size = kiln_scalar_size(scalar);
    g_assert_cmpuint(found->count, ==, wanted->count);
    for (size_t i = 0; i < found->count; i++)
        if (!isnan(number_at(scalar, found->values, i)) ||
            !isnan(number_at(scalar, wanted->values, i)))
            assert_same_bytes((const char *)found->values + i * size,
                              (const char *)wanted->values + i * size, size);
}

/* Returns its caveat. */
static const char *read_back(const file_format *format, const char *bytes, size_t size,
                             kiln_type type, const kiln_data *wanted)
{
    kiln_error error;
    kiln_data found = {0};
    assert_ok(format->decode(format->name, bytes, size, type, &found, &error));
    assert_same_values(type.scalar, &found, wanted);
    /* Text cannot tell a single row or column from a list. */
    if (wanted->columns > 1 && wanted->columns * type.components < wanted->count)
        g_assert_cmpuint(found.columns, ==, wanted->columns);
    kiln_pages_free(found.pages);
    return found.caveat;
}

void assert_file_holds(const file_format *format, const char *bytes, size_t size, kiln_type type,
                       const kiln_data *wanted)
{
    read_back(format, bytes, size, type, wanted);
}

void check_data_file(const file_format *format, const char *bytes, size_t size, kiln_type type)
{
    kiln_error error = {0};
    kiln_data data = {0};
    if (!format->decode(format->name, bytes, size, type, &data, &error)) {
        assert_explained(&error, "", 0);
        assert_contains(error.message, format->name);
        return;
    }
    g_assert_true(data.count > 0 && data.count <= size);
    g_assert_cmpuint(data.count % (type.components * MAX(data.columns, 1)), ==, 0);
    g_autoptr(GBytes) saved = format->encode(format->name, type, &data, &error);
    assert_ok(saved);
    g_assert_null(
        read_back(format, g_bytes_get_data(saved, NULL), g_bytes_get_size(saved), type, &data));
    kiln_pages_free(data.pages);
}

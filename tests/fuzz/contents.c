/* What an array is given: a number, a list, a cycle, random() or a formula. */
#include "model/contents.h"
#include "base/error.h"
#include "model/value.h"
#include "tests/fuzz/arrays.h"
#include "tests/fuzz/properties.h"
#include "tests/fuzz/random.h"
#include "tests/fuzz/target.h"

enum {
    FILLED = KILN_FORMULA_BLOCK + 9
};

/* The first byte is the type: see type_from_byte(). */
const literal_input awkward_inputs[] = {
    INPUT("\0[]"),
    INPUT("\1[1,,2]"),
    INPUT("\1i * 2"),
    INPUT("\4cycle [ 1/2, min(3,4), ]"),
    INPUT("\6[-9223372036854775808, 9223372036854775808]"),
    INPUT("\7random(0, 18446744073709549568)"),
    INPUT("\10-65519.99"),
    INPUT("\11@ file.npy"),
    INPUT("\11random"),
    INPUT("\12random(-1e308, 1e308, 1e-308)"),
    {0},
};

static bool refuse_file(const kiln_files *files, const char *path, kiln_type type, kiln_data *data,
                        kiln_error *error)
{
    (void)files;
    (void)type;
    (void)data;
    return kiln_refuse(error, "%s is not read.", path);
}

static bool parse(kiln_pool *pool, const char *text, kiln_type type, kiln_contents *contents,
                  kiln_error *error)
{
    const kiln_scope scope = {.per_element = true, .columns = 5, .components = type.components};
    const kiln_contents_reader reader = {pool, type, &scope, 1, &(kiln_files){.load = refuse_file}};
    return kiln_contents_parse(text, &reader, contents, error);
}

/* Any part can be made again by itself. */
static void check_parts(const kiln_contents *contents, size_t first)
{
    const size_t size = kiln_scalar_size(contents->scalar);
    g_autofree char *whole = g_malloc_n(FILLED, size);
    g_autofree char *part = g_malloc_n(FILLED - first, size);
    g_assert_true(kiln_contents_fill(contents, 0, FILLED, 0, whole, NULL));
    g_assert_true(kiln_contents_fill(contents, first, FILLED - first, 0, part, NULL));
    double wanted[FILLED];
    double found[FILLED];
    kiln_scalar_load(contents->scalar, whole, FILLED, wanted);
    kiln_scalar_load(contents->scalar, part, FILLED - first, found);
    for (size_t i = first; i < FILLED; i++)
        assert_same_number(found[i - first], wanted[i]);
    kiln_contents_gather(contents, &(double){(double)first}, 1, found);
    assert_same_number(found[0], wanted[first]);
}

/* Only a formula can turn out not to fit, once it is accepted. */
static void check_fit(const kiln_contents *contents)
{
    double values[FILLED];
    kiln_error error = {0};
    if (!kiln_contents_fill(contents, 0, FILLED, FILLED, values, &error)) {
        g_assert_cmpint(contents->kind, ==, KILN_CONTENTS_FORMULA);
        assert_explained(&error, "", 0);
    }
}

static void check_value(const char *text)
{
    kiln_value value;
    if (kiln_value_read(text, &value) == text)
        return;
    const kiln_label label = kiln_value_format(value);
    kiln_value again;
    g_assert_cmpstr(kiln_value_read(label.text, &again), ==, "");
    assert_same_number(kiln_value_number(again), kiln_value_number(value));
    if (value.kind != KILN_VALUE_DOUBLE)
        g_assert_cmpuint(again.natural, ==, value.natural);
}

void check_input(const char *bytes, size_t size)
{
    if (size == 0)
        return;
    g_autofree char *text = text_of(bytes + 1, size - 1);
    g_auto(kiln_pool) pool = {0};
    kiln_contents contents;
    kiln_error error = {0};
    if (parse(&pool, text, type_from_byte(bytes[0]), &contents, &error)) {
        check_parts(&contents, size % FILLED);
        check_fit(&contents);
    } else {
        assert_explained(&error, bytes + 1, size - 1);
    }
    check_value(text);
}

static void fill(const char *text, kiln_type type, void *values)
{
    g_auto(kiln_pool) pool = {0};
    kiln_contents contents;
    kiln_error error;
    assert_ok(parse(&pool, text, type, &contents, &error) &&
              kiln_contents_fill(&contents, 0, FILLED, FILLED, values, &error));
}

static void check_generated_list(GString *input, kiln_type type)
{
    const size_t count = (1 + random_below(6)) * type.components;
    g_autofree char *items = random_values(type.scalar, count);
    g_string_append(input, PICK("[", "[ ", "cycle["));
    append_value(input, type.scalar, items, 0);
    for (size_t i = 1; i < count; i++)
        append_value(g_string_append(input, PICK(",", ", ", " ,")), type.scalar, items, i);
    g_string_append(input, PICK("]", ",]", " ] "));
    double values[FILLED];
    fill(input->str + 1, type, values);
    const size_t size = kiln_scalar_size(type.scalar);
    for (size_t i = 0; i < FILLED; i++)
        assert_same_bytes((char *)values + i * size, items + i % count * size, size);
}

static void check_generated_random(GString *input, kiln_type type)
{
    const size_t lowest = random_below(60);
    const size_t highest = lowest + random_below(60);
    const size_t step = 1 + random_below(5);
    g_string_append_printf(input, "random(%zu, %zu, %zu)", lowest, highest, step);
    double values[FILLED];
    double numbers[FILLED];
    fill(input->str + 1, type, values);
    kiln_scalar_load(type.scalar, values, FILLED, numbers);
    for (size_t i = 0; i < FILLED; i++) {
        g_assert_true(numbers[i] >= (double)lowest && numbers[i] <= (double)highest);
        g_assert_cmpfloat(fmod(numbers[i] - (double)lowest, (double)step), ==, 0);
    }
}

void check_generated_input(GString *input)
{
    g_string_append_c(input, (char)random_below(256));
    if (one_in(3))
        check_generated_random(input, type_from_byte(input->str[0]));
    else
        check_generated_list(input, type_from_byte(input->str[0]));
}

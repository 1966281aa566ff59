#include "model/type.h"
#include "model/value.h"
#include "tests/support/assertions.h"

#include <math.h>

static void test_names(void)
{
    kiln_type type;
    g_assert_true(kiln_type_parse("uchar3", &type));
    g_assert_cmpuint(kiln_type_size(type), ==, 4);
    g_assert_cmpuint(kiln_type_dense_size(type), ==, 3);
    g_assert_true(kiln_type_parse("unsigned int", &type));
    g_assert_cmpint(type.scalar, ==, KILN_UINT);
    g_assert_true(kiln_type_parse("double16", &type));
    g_assert_cmpuint(kiln_type_size(type), ==, 128);
    g_assert_false(kiln_type_parse("float5", &type));
    g_assert_false(kiln_type_parse("integer", &type));
}

static void test_every_half_survives_a_round_trip(void)
{
    for (uint32_t bits = 0; bits <= UINT16_MAX; bits++) {
        const uint16_t half = (uint16_t)bits;
        uint16_t back = 0;
        double number = 0;
        kiln_scalar_load(KILN_HALF, &half, 1, &number);
        g_assert_cmpuint(kiln_scalar_store(KILN_HALF, &number, 1, &back), ==, 1);
        g_assert_cmpuint(back, ==, isnan(number) ? 0x7E00 : half);
    }
}

static void test_half_rounds_to_even(void)
{
    const double numbers[] = {1, -2, 65504, 0x1p-24, 1 + 0x1p-11, 1 + 3 * 0x1p-11, 0.1, 65520};
    const uint16_t expected[] = {0x3C00, 0xC000, 0x7BFF, 1, 0x3C00, 0x3C02, 0x2E66, 0x7C00};
    uint16_t halves[G_N_ELEMENTS(numbers)];
    g_assert_cmpuint(kiln_scalar_store(KILN_HALF, numbers, G_N_ELEMENTS(numbers), halves), ==, 7);
    assert_same_bytes(halves, expected, sizeof halves);
}

static void test_what_fits(void)
{
    static const struct {
        const char *text;
        kiln_scalar scalar;
        bool fits;
    } cases[] = {
        {"255", KILN_UCHAR, true},
        {"256", KILN_UCHAR, false},
        {"-1", KILN_UINT, false},
        {"-128", KILN_CHAR, true},
        {"1.5", KILN_INT, false},
        {"nan", KILN_INT, false},
        {"nan", KILN_FLOAT, true},
        {"-inf", KILN_HALF, true},
        {"1e+39", KILN_FLOAT, false},
        {"1e+39", KILN_DOUBLE, true},
        {"9007199254740993", KILN_LONG, true},
        {"-9223372036854775808", KILN_LONG, true},
        {"9223372036854775808", KILN_LONG, false},
        {"18446744073709551615", KILN_ULONG, true},
        {"18446744073709551616", KILN_ULONG, false},
        {"-1", KILN_ULONG, false},
        {"0.1", KILN_FLOAT, true},
        {"-0", KILN_FLOAT, true},
        {"-9223372036854775809", KILN_LONG, false},
        {"3.4028235e+38", KILN_FLOAT, true},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        kiln_value value;
        double element = 0;
        g_assert_cmpstr(kiln_value_read(cases[i].text, &value), ==, "");
        g_assert_cmpint(kiln_value_store(value, cases[i].scalar, &element, 0), ==, cases[i].fits);
        const kiln_label back = kiln_value_format(kiln_value_load(cases[i].scalar, &element, 0));
        if (cases[i].fits)
            g_assert_cmpstr(back.text, ==, cases[i].text);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/type/names", test_names);
    g_test_add_func("/type/every-half-survives-a-round-trip",
                    test_every_half_survives_a_round_trip);
    g_test_add_func("/type/half-rounds-to-even", test_half_rounds_to_even);
    g_test_add_func("/type/what-fits", test_what_fits);
    return g_test_run();
}

#include "base/size.h"
#include "base/bounds.h"
#include "base/text.h"
#include "tests/support/assertions.h"

static void test_spellings(void)
{
    static const struct {
        const char *text;
        size_t size;
    } cases[] = {
        {"1", 1},
        {"1000000", 1000000},
        {"1_000_000", 1000000},
        {"1,000,000", 1000000},
        {"1e6", 1000000},
        {"1E6", 1000000},
        {"1M", 1000000},
        {"1m", 1000000},
        {"1Mi", 1048576},
        {"1MI", 1048576},
        {"4ki", 4096},
        {"2G", 2000000000},
        {"2Gi", 2147483648},
        {"  16M\t", 16000000},
        {"16 M", 16000000},
        {"1.1M", 1100000},
        {"1.5Ki", 1536},
        {"010", 10},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        kiln_error error;
        size_t size = 0;
        assert_ok(kiln_size_parse(cases[i].text, "The size", 1, KILN_MAX_SIZE, &size, &error));
        g_assert_cmpuint(size, ==, cases[i].size);
    }
}

static void test_refusals(void)
{
    static const char *const out_of_range[] = {"0",    "-5", "1e30", "1.5", "18446744073709551617",
                                               "1e999"};
    static const char *const not_numbers[] = {"lots", "",    "1,5M", "0,500", "1 2",   "1MB",
                                              "nan",  "inf", "1__0", "M",     "1,0000"};
    kiln_error error;
    size_t size = 7;
    for (size_t i = 0; i < G_N_ELEMENTS(out_of_range); i++)
        assert_refused(kiln_size_parse(out_of_range[i], "The size", 1, 1000000, &size, &error),
                       "from 1 to 1,000,000");
    for (size_t i = 0; i < G_N_ELEMENTS(not_numbers); i++)
        assert_refused(kiln_size_parse(not_numbers[i], "The size", 1, 1000000, &size, &error),
                       "is not a number");
    g_assert_cmpuint(size, ==, 7);
}

static void test_arithmetic_saturates(void)
{
    g_assert_cmpuint(kiln_size_times(SIZE_MAX / 2, 3), ==, SIZE_MAX);
    g_assert_cmpuint(kiln_size_plus(SIZE_MAX, 1), ==, SIZE_MAX);
    g_assert_cmpuint(kiln_size_round_up(100, 256), ==, 256);
    g_assert_cmpuint(kiln_size_round_up(256, 256), ==, 256);
    g_assert_cmpuint(kiln_shape_volume((size_t[3]){KILN_MAX_SIZE, KILN_MAX_SIZE}), ==, SIZE_MAX);
}

static void test_formatting(void)
{
    const kiln_label labels[] = {kiln_format_count(999), kiln_format_count(1000000),
                                 kiln_format_bytes(1023), kiln_format_bytes(49152),
                                 kiln_format_bytes(3 * KILN_MIB / 2)};
    static const char *const expected[] = {"999", "1,000,000", "1023 bytes", "48 KiB", "1.5 MiB"};
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++)
        g_assert_cmpstr(labels[i].text, ==, expected[i]);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/size/spellings", test_spellings);
    g_test_add_func("/size/refusals", test_refusals);
    g_test_add_func("/size/arithmetic-saturates", test_arithmetic_saturates);
    g_test_add_func("/size/formatting", test_formatting);
    return g_test_run();
}

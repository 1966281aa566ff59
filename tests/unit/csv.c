#include "base/host.h"
#include "tests/support/assertions.h"
#include "workbench/data/codec.h"

#include <float.h>
#include <math.h>

static bool decode(const char *text, const char *type_name, kiln_data *data, kiln_error *error)
{
    kiln_type type;
    g_assert_true(kiln_type_parse(type_name, &type));
    g_autofree char *unterminated = g_memdup2(text, strlen(text));
    return kiln_csv_decode("a.csv", unterminated, strlen(text), type, data, error);
}

static void assert_reads(const char *text, const double *numbers, size_t count, size_t columns)
{
    kiln_error error;
    kiln_data data;
    assert_ok(decode(text, "double", &data, &error));
    g_assert_cmpuint(data.count, ==, count);
    g_assert_cmpuint(data.columns, ==, columns);
    assert_same_bytes(data.values, numbers, count * sizeof *numbers);
    kiln_pages_free(data.pages);
}

static void test_tables(void)
{
    static const char *const texts[] = {
        "1.5,-2\n3,1234.25",
        "\uFEFF1.5,-2\r\n3,1234.25\r\n",
        "1.5, -2\r3, 1234.25\r",
        "1.5\t-2\n3\t1234.25\n",
        "1,5\t-2\n3\t1 234,25\n",
        "  1.5    -2\n  3 \t 1.23425E+3\n",
        "1,5;-2\n3;1.234,25\n",
        "1.5;\u22122\n+3;1'234.25\u00A0\n",
        "\"1.5\",\"-2\"\n\"3\",\"1,234.25\"\n",
        "\"1,5\",-2\n3,\"1234,25\"\n",
        "Run 5 of 2024,\n2024-05-01\n,\nx1,\"Heat, \xB0\x43\"\n1.5,-2,\n\n,,\n3,1234.25,\n",
        "Results for 2024\na b\n1.5 -2\n3 1234.25\n",
        "ratio,mass\n-,kg\n1.5,-2\n3,1234.25\n",
        "# 7,8\n1.5,-2 # first\n#9,9\n3,1234.25\n",
        ";;\n;a;b\n;1,5;-2\n;3;1234,25\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        assert_reads(texts[i], (double[]){1.5, -2, 3, 1234.25}, 4, 2);
}

static void test_lists(void)
{
    static const char *const texts[] = {"1\n2.5\n3\n", "1,2.5,3", "x\n1;\n2,5;\n3;\n",
                                        "1\n\"2,5\"\n3\n"};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        assert_reads(texts[i], (double[]){1, 2.5, 3}, 3, 0);
}

static void test_doubts_that_the_file_settles(void)
{
    assert_reads("x,y\n1,5\n2,5\n", (double[]){1, 5, 2, 5}, 4, 2);
    assert_reads("1, 5\n2, 5\n", (double[]){1, 5, 2, 5}, 4, 2);
    assert_reads("1,5\n2,-5\n", (double[]){1, 5, 2, -5}, 4, 2);
    assert_reads("1,125;2,250\n", (double[]){1.125, 2.25}, 2, 0);
    assert_reads("1.125;2,5\n", (double[]){1125, 2.5}, 2, 0);
}

static void test_doubts_that_the_type_settles(void)
{
    static const char *const cases[][2] = {
        {"1,5\n2,5\n", "int"}, {"1,5\n2,5\n", "float2"}, {"1,234\n2,100\n", "uchar"}};
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        kiln_error error;
        kiln_data data;
        assert_ok(decode(cases[i][0], cases[i][1], &data, &error));
        g_assert_cmpuint(data.count, ==, 4);
        kiln_pages_free(data.pages);
    }
}

static void test_refusals(void)
{
    static const char *const cases[][3] = {
        {"1,5\n2,25\n", "float", "a.csv, line 1: “1,5” could be one number or several"},
        {"x\n1\n2,5\n", "float", "line 3: “2,5” could be one"},
        {"1,234\n999\n", "int", "“1,234” could be one"},
        {"\"1,234\"\n", "float", "decimals or thousands"},
        {"1.234;5\n", "float", "decimals or thousands"},
        {"1,5;2.5\n", "float", "“2.5” is among numbers with a decimal comma"},
        {"1,2x,3\n4,5,6\n", "int", "line 1: “2x” is not a number"},
        {"a,b\n1,two\n4,5\n", "int", "line 2: “two”"},
        {"l.5\n2\n", "float", "line 1: “l.5”"},
        {"x\nabout 1.5\n2\n", "float", "line 2: “about”"},
        {"x\n１．５\n2\n", "float", "line 2: “１．５”"},
        {"NA NA 3\n4 5 6\n", "float", "line 1: “NA”"},
        {"NA\n2\n", "float", "line 1: “NA”"},
        {"1\n#DIV/0!\n2\n", "float", "line 2: “#DIV/0!”"},
        {"1\r\n\r\n2\r\ntotal\r\n", "int", "line 4: “total”"},
        {"a,1\nb,2\n", "int", "“b” is not a number"},
        {"1,2,3\n4,5", "int", "line 2: this row has 2 numbers, and line 1 has 3"},
        {"1 2\n3 4 5\n", "int", "this row has 3"},
        {"1,2,3\n4,,6\n", "int", "line 2: column 2 is empty"},
        {",1,2\n3,4\n", "int", "line 2: this row starts in column 1"},
        {"1\n256\n", "uchar", "line 2: 256 does not fit the type uchar"},
        {"1.5\n", "int", "does not fit"},
        {"1e999\n", "double", "does not fit"},
        {"-9223372036854775809\n", "long", "does not fit"},
        {"1,2,3\n4,5,6\n", "int2", "each int2 takes 2"},
        {"# nothing\n", "int", "holds no numbers"},
        {"", "int", "is empty"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        kiln_error error;
        kiln_data data;
        assert_refused(decode(cases[i][0], cases[i][1], &data, &error), cases[i][2]);
    }
}

static void assert_round_trip(kiln_type type, kiln_data data)
{
    static const char *const names[] = {"a.csv", "a.tsv", "a.txt"};
    for (size_t i = 0; i < G_N_ELEMENTS(names); i++) {
        kiln_error error;
        g_autoptr(GBytes) text = kiln_csv_encode(names[i], type, &data, &error);
        kiln_data back;
        assert_ok(text && kiln_csv_decode(names[i], g_bytes_get_data(text, NULL),
                                          g_bytes_get_size(text), type, &back, &error));
        g_assert_cmpuint(back.count, ==, data.count);
        g_assert_cmpuint(back.columns, ==, data.columns);
        assert_same_bytes(back.values, data.values, data.count * kiln_scalar_size(type.scalar));
        kiln_pages_free(back.pages);
    }
}

static void test_round_trips(void)
{
    const float floats[] = {1, 5, 2, 25, -0.0F, FLT_MAX, FLT_TRUE_MIN, -INFINITY, 0.1F, NAN, 3, 4};
    assert_round_trip((kiln_type){KILN_FLOAT, 1, false}, (kiln_data){floats, 4, 2, .pages = NULL});
    assert_round_trip((kiln_type){KILN_FLOAT, 1, false}, (kiln_data){floats, 12, 0, .pages = NULL});
    assert_round_trip((kiln_type){KILN_FLOAT, 3, false}, (kiln_data){floats, 12, 2, .pages = NULL});
    const int64_t longs[] = {1, 234, 5, 678, INT64_MIN, INT64_MAX};
    assert_round_trip((kiln_type){KILN_LONG, 1, false}, (kiln_data){longs, 4, 2, .pages = NULL});
    assert_round_trip((kiln_type){KILN_LONG, 2, false}, (kiln_data){longs, 6, 0, .pages = NULL});
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/csv/tables", test_tables);
    g_test_add_func("/csv/lists", test_lists);
    g_test_add_func("/csv/doubts-that-the-file-settles", test_doubts_that_the_file_settles);
    g_test_add_func("/csv/doubts-that-the-type-settles", test_doubts_that_the_type_settles);
    g_test_add_func("/csv/refusals", test_refusals);
    g_test_add_func("/csv/round-trips", test_round_trips);
    return g_test_run();
}

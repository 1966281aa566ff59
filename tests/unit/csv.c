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

/* `caveat` is a part of the one that it must get, or NULL for none. */
static void assert_reads_with(const char *caveat, const char *text, const double *numbers,
                              size_t count, size_t columns)
{
    kiln_error error;
    kiln_data data;
    assert_ok(decode(text, "double", &data, &error));
    if (caveat)
        assert_contains(data.caveat ? data.caveat : "", caveat);
    else
        g_assert_cmpstr(data.caveat, ==, NULL);
    g_assert_cmpuint(data.count, ==, count);
    g_assert_cmpuint(data.columns, ==, columns);
    assert_same_bytes(data.values, numbers, count * sizeof *numbers);
    kiln_pages_free(data.pages);
}

static void assert_reads(const char *text, const double *numbers, size_t count, size_t columns)
{
    assert_reads_with(NULL, text, numbers, count, columns);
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
        {"valeur\n1 234\n5 678\n", "float", "line 2: “1 234” could be one number or several"},
        {"x\n-1 234 567.5\n", "double", "line 2: “-1 234 567.5” could be one"},
        {"x\nErr :502\n1\n", "float", "line 2: “Err”"},
        {"a,b\nErr:502,\n1,2\n", "float", "line 2: “Err:502”"},
        {"1;2\n#UNHEARD_OF;4\n", "float", "line 2: “#UNHEARD_OF”"},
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

static void test_spreadsheet_errors(void)
{
    static const char *const errors[] = {
        "#DIV/0!", "#¡DIV/0!", "#\xA1VALOR!", "#¿NOMBRE?", "#ÜBERLAUF!", "#ЗНАЧ!",  "#名前?",
        "#N/D",    "#Н/Д",     "#NV",         "#HIÁNYZIK", "########",   "Err:502", "Fehler:522"};
    static const char *const places[][2] = {
        {"a;b\n1;2,5\n@;4,5\n5;6,5\n", "line 3"},
        {"a,b\n@,4.5\n5,6.5\n", "line 2"},
        {"a,b\n@,@\n5,6.5\n", "line 2"},
        {"1.5 2\n@ 4\n", "line 2"},
        {"1\t2\n3\t4\t@\n", "line 2"},
        {"1, 2, @\n3, 4, @\n", "line "},
        {"x\n@\n1\n2\n", "line 2"},
        {"# made today\nx\n@\n@\n1\n", "line 3"},
        {"@\n1\n2\n", "line 1"},
        {"1\n@\n2\n", "line 2"},
        {"1\r\n2\r\n@", "line 3"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(errors); i++) {
        for (size_t k = 0; k < G_N_ELEMENTS(places); k++) {
            g_autoptr(GString) text = g_string_new(places[k][0]);
            g_string_replace(text, "@", errors[i], 0);
            kiln_error error;
            kiln_data data;
            assert_refused(decode(text->str, "float", &data, &error), places[k][1]);
            assert_contains(error.message, "is not a number");
        }
    }
}

static void test_comments_are_not_errors(void)
{
    static const char *const lists[] = {
        "#X\n1\n#TODO\n2 #OK\n3\n#END\n",     "#####\n# x\n#####\n1\n2\n3\n",
        "#####\nHeights\n#####\n1\n2\n3\n",   "1\n#####\n## Second run\n2\n3\n#####\n# end\n",
        "#Внимание! текст\n1\n#why?\n2\n3\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        assert_reads(lists[i], (double[]){1, 2, 3}, 3, 0);
    static const char *const tables[] = {
        "#RATE,100\n#X,Y\n1.5,2\n########\n3,4\n",
        "### 2024 ###\n1.5 2\n#RUN 2\n3 4 ### last\n",
    };
    for (size_t i = 0; i < G_N_ELEMENTS(tables); i++)
        assert_reads(tables[i], (double[]){1.5, 2, 3, 4}, 4, 2);
}

static void test_row_numbers(void)
{
    static const char *const left_out[] = {
        ",a,b\n0,1.5,2.5\n1,4.5,5.5\n",
        "\ta\tb\n0\t1.5\t2.5\n1\t4.5\t5.5\n",
        ",0,1\n0,1.5,2.5\n1,4.5,5.5\n",
        "Title\n,a,b\n0,1.5,2.5\n1,4.5,5.5\n",
        "\"\",\"V1\",\"V2\"\n\"1\",1.5,2.5\n\"2\",4.5,5.5\n",
        "\"\";\"V1\";\"V2\"\n\"1\";1,5;2,5\n\"2\";4,5;5,5\n",
        "\"V1\" \"V2\"\n\"1\" 1.5 2.5\n\"2\" 4.5 5.5\n",
    };
    const double values[] = {1.5, 2.5, 4.5, 5.5};
    for (size_t i = 0; i < G_N_ELEMENTS(left_out); i++)
        assert_reads(left_out[i], values, 4, 2);
    assert_reads(",a,b\n0,1.5,\n1,4.5,\n", (double[]){1.5, 4.5}, 2, 0);
    assert_reads(",a\n0,5\n1,7\n", (double[]){5, 7}, 2, 0);
    assert_reads_with("left out", ",a,b\n7,1.5,2.5\n3,4.5,5.5\n", values, 4, 2);
    assert_reads_with("read as data", ",a\n1.5,2.5\n4.5,5.5\n", values, 4, 2);

    const double whole_table[] = {0, 1.5, 2.5, 1, 4.5, 5.5};
    assert_reads_with("read as data", "    a   b\n0 1.5 2.5\n1 4.5 5.5\n", whole_table, 6, 3);
    assert_reads("t,a,b\n,kg,m\n0,1.5,2.5\n1,4.5,5.5\n", whole_table, 6, 3);
    assert_reads("Two words\n0 1.5 2.5\n1 4.5 5.5\n", whole_table, 6, 3);
}

static void test_column_numbers(void)
{
    static const char note[] = "header";
    assert_reads_with(note, "0,1,2\n1.5,2,3\n", (double[]){0, 1, 2, 1.5, 2, 3}, 6, 3);
    assert_reads_with(note, "0\t1\t2\n7\t3\t9\n", (double[]){0, 1, 2, 7, 3, 9}, 6, 3);
    assert_reads_with(note, "2023;2024\n1,5;2,5\n", (double[]){2023, 2024, 1.5, 2.5}, 4, 2);
    assert_reads("a,b,c\n0,1,2\n1.5,2,3\n", (double[]){0, 1, 2, 1.5, 2, 3}, 6, 3);
    assert_reads("0,1,2\n3,4,5\n", (double[]){0, 1, 2, 3, 4, 5}, 6, 3);
    assert_reads("1,2,3\n4.5,5,6\n", (double[]){1, 2, 3, 4.5, 5, 6}, 6, 3);
    assert_reads("0,1,2\n", (double[]){0, 1, 2}, 3, 0);
}

static void test_rows_that_could_be_one_number(void)
{
    const double cut[] = {1, 234, 5, 678};
    assert_reads_with("thousands", "1 234\n5 678\n", cut, 4, 2);
    assert_reads_with("thousands", "valeur (m)\n1 234\n5 678\n", cut, 4, 2);
    assert_reads_with("decimal comma", "Wert, in m\n1,234\n5,678\n", cut, 4, 2);
    assert_reads("x y\n1 234\n5 678\n", cut, 4, 2);
    assert_reads("1 234\n5 67\n", (double[]){1, 234, 5, 67}, 4, 2);
    assert_reads("100 200 300\n", (double[]){100, 200, 300}, 3, 0);
    assert_reads("x, y\n1,5\n2.5,5\n", (double[]){1, 5, 2.5, 5}, 4, 2);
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
        g_assert_cmpstr(back.caveat, ==, NULL);
        g_assert_cmpuint(back.count, ==, data.count);
        g_assert_cmpuint(back.columns, ==, data.columns);
        assert_same_bytes(back.values, data.values, data.count * kiln_scalar_size(type.scalar));
        kiln_pages_free(back.pages);
    }
}

static void test_round_trips(void)
{
    const float floats[] = {1, 5, 2, 25, -0.0F, FLT_MAX, FLT_TRUE_MIN, -INFINITY, 0.1F, NAN, 3, 4};
    assert_round_trip((kiln_type){KILN_FLOAT, .components = 1},
                      (kiln_data){floats, 4, 2, .pages = NULL});
    assert_round_trip((kiln_type){KILN_FLOAT, .components = 1},
                      (kiln_data){floats, 12, 0, .pages = NULL});
    assert_round_trip((kiln_type){KILN_FLOAT, .components = 3},
                      (kiln_data){floats, 12, 2, .pages = NULL});
    const int64_t longs[] = {1, 234, 5, 678, INT64_MIN, INT64_MAX};
    assert_round_trip((kiln_type){KILN_LONG, .components = 1},
                      (kiln_data){longs, 4, 2, .pages = NULL});
    assert_round_trip((kiln_type){KILN_LONG, .components = 2},
                      (kiln_data){longs, 6, 0, .pages = NULL});
    const float headed[] = {0, 1, 2, 1.5F, 2.5F, 3.5F};
    assert_round_trip((kiln_type){KILN_FLOAT, .components = 1},
                      (kiln_data){headed, 6, 3, .pages = NULL});
    assert_round_trip((kiln_type){KILN_FLOAT, .components = 3},
                      (kiln_data){headed, 6, 0, .pages = NULL});
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/csv/tables", test_tables);
    g_test_add_func("/csv/lists", test_lists);
    g_test_add_func("/csv/doubts-that-the-file-settles", test_doubts_that_the_file_settles);
    g_test_add_func("/csv/doubts-that-the-type-settles", test_doubts_that_the_type_settles);
    g_test_add_func("/csv/refusals", test_refusals);
    g_test_add_func("/csv/spreadsheet-errors", test_spreadsheet_errors);
    g_test_add_func("/csv/comments-are-not-errors", test_comments_are_not_errors);
    g_test_add_func("/csv/row-numbers", test_row_numbers);
    g_test_add_func("/csv/column-numbers", test_column_numbers);
    g_test_add_func("/csv/rows-that-could-be-one-number", test_rows_that_could_be_one_number);
    g_test_add_func("/csv/round-trips", test_round_trips);
    return g_test_run();
}

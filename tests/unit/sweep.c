#include "tests/support/made_up.h"
#include "workbench/sweep/crossover.h"
#include "workbench/sweep/documents.h"

/* Takes over `sizes`. */
static void assert_sizes(GArray *sizes, const char *expected)
{
    g_autoptr(GArray) owned = sizes;
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; owned && i < owned->len; i++)
        g_string_append_printf(text, "%s%zu", i ? " " : "", g_array_index(owned, size_t, i));
    g_assert_cmpstr(text->str, ==, expected);
}

static void test_sizes(void)
{
    assert_sizes(kiln_sizes_parse("1k..16K", NULL), "1000 2000 5000 10000 16000");
    assert_sizes(kiln_sizes_parse(" 256 .. 1Ki ", NULL), "256 512 1024");
    assert_sizes(kiln_sizes_parse("1..100", NULL), "1 2 5 10 20 50 100");
    assert_sizes(kiln_sizes_parse("1..8", NULL), "1 2 4 8");
    assert_sizes(kiln_sizes_parse("100..350:100", NULL), "100 200 300 350");
    assert_sizes(kiln_sizes_parse("1.5k, 64,7..7,64", NULL), "7 64 1500");
    assert_sizes(kiln_sizes_up_to(64, 1), "8 16 32 64");
    assert_sizes(kiln_sizes_up_to(300, 1), "10 20 50 100 200 300");
    assert_sizes(kiln_sizes_up_to(1, 1), "1");
    assert_sizes(kiln_sizes_up_to(960, 96), "96 192 384 768 960");
    assert_sizes(kiln_sizes_up_to(32, 2), "8 16 32");
}

static void test_malformed_sizes(void)
{
    static const char *const cases[][2] = {
        {"", "Write sizes like"},
        {"1,,2", "Write sizes like"},
        {"5..", "Write sizes like"},
        {"..5", "Write sizes like"},
        {"5:2", "Write sizes like"},
        {"100...4k", "Write sizes like"},
        {"1..2..3", "not a number"},
        {"big", "not a number"},
        {"0..5", "whole number from 1"},
        {"1..1e30", "whole number from 1"},
        {"1..9:0", "The step"},
        {"9..5", "from the smaller"},
        {"1,000,000", "write a million as 1M"},
        {"1..1e14:1", "at most 200"},
    };
    kiln_error error;
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused(kiln_sizes_parse(cases[i][0], &error), cases[i][1]);
}

static void assert_crossover(double transfer_ns, const double *kernel_ns, size_t wins_from,
                             const char *phrase)
{
    g_autoptr(kiln_sweep) sweep = made_up_sweep("100,1k,10k,100k");
    const kiln_sweep_line *line = made_up_line(sweep, "tuned", transfer_ns, kernel_ns, 4);
    g_assert_cmpuint(kiln_sweep_crossover(sweep, line).wins_from, ==, wins_from);
    g_autofree char *sentence = kiln_crossover_describe(sweep, line);
    assert_contains(sentence, phrase);
}

static void test_transfers_move_the_crossover(void)
{
    const double *kernel_ns = TIMES(50, 50, 50, 50);
    assert_crossover(0, kernel_ns, 100, "at every size");
    assert_crossover(975, kernel_ns, 10000,
                     "from n = 10,000 on. At n = 100,000 it is 50.0× as fast.");
    assert_crossover(99975, kernel_ns, 0, "not beat one host core within this range");
}

static void test_a_win_must_last(void)
{
    assert_crossover(0, TIMES(50, 5000, 5000, 5000), 10000, "from n = 10,000 on");
    assert_crossover(0, TIMES(50, 50, 50, 2e5), 0,
                     "smaller sizes. At n = 100,000 it is 2.00× as slow.");
    assert_crossover(0, TIMES(100, 1e3, 1e4, 1e5), 0, "does not beat");
}

static void test_wrong_results_neither_win_nor_lose(void)
{
    assert_crossover(0, TIMES(500, -1, 500, -1e9), 10000, "At n = 10,000");
    assert_crossover(0, TIMES(500, 5e3, -1, -1), 0, "not beat one host core at any size timed");
    assert_crossover(0, TIMES(50, 50, 50, -1), 100, "as fast. That leaves out 1 size that failed.");
    assert_crossover(0, TIMES(-1, -1, -1, -1), 0, "No size has a time");

    g_autoptr(kiln_sweep) sweep = made_up_sweep("100,1k");
    g_autoptr(kiln_grid) table =
        kiln_sweep_table(sweep, made_up_line(sweep, NULL, 7, COUNTED(50, -50)));
    g_assert_cmpstr(kiln_grid_cell(table, 1, 5), ==, "64.0 ns");
    for (guint column = 2; column < kiln_grid_columns(table); column++)
        g_assert_cmpstr(kiln_grid_cell(table, 2, column), ==, "–");
}

static void test_the_host_time(void)
{
    g_autoptr(kiln_sweep) sweep = made_up_sweep("100");
    const kiln_sweep_line *line = made_up_line(sweep, "naive", 0, COUNTED(50));
    kiln_result *result = line->results->pdata[0];
    result->launches = 10;
    result->time_ns.total = 800;
    g_assert_cmpfloat(kiln_sweep_speedup(sweep, line, 0), ==, 1000.0 / 800);

    kiln_result *other = made_up_line(sweep, "tuned", 0, COUNTED(50))->results->pdata[0];
    g_assert_cmpfloat(kiln_sweep_host_ns(sweep, 0), ==, 100);
    result->time_ns.host = other->time_ns.host = NAN;
    g_assert_cmpint(kiln_sweep_crossover(sweep, line).kind, ==, KILN_CROSSOVER_UNKNOWN);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/sweep/sizes", test_sizes);
    g_test_add_func("/sweep/malformed-sizes", test_malformed_sizes);
    g_test_add_func("/sweep/transfers", test_transfers_move_the_crossover);
    g_test_add_func("/sweep/lasting-win", test_a_win_must_last);
    g_test_add_func("/sweep/wrong-results", test_wrong_results_neither_win_nor_lose);
    g_test_add_func("/sweep/host", test_the_host_time);
    return g_test_run();
}

#include "workbench/result/format.h"
#include "model/result.h"
#include "tests/support/assertions.h"
#include "workbench/cleanup.h"
#include "workbench/result/runs.h"

#include <math.h>

static void test_units(void)
{
    const kiln_label labels[] = {kiln_format_duration(47100), kiln_format_duration(999600),
                                 kiln_format_duration(125e9), kiln_format_duration(NAN),
                                 kiln_format_bandwidth(4100), kiln_format_bandwidth(0.25)};
    static const char *const expected[] = {"47.1 µs", "1.00 ms",   "125 s",
                                           "–",       "4.10 TB/s", "250 MB/s"};
    for (size_t i = 0; i < G_N_ELEMENTS(labels); i++)
        g_assert_cmpstr(labels[i].text, ==, expected[i]);
}

static void test_a_wrong_result_has_no_speed(void)
{
    g_autoptr(kiln_result) result = kiln_result_new();
    result->status = KILN_VERIFIED;
    result->outputs = &(kiln_output){.count = 1000000, .checked = true};
    result->output_count = 1;
    result->time_ns.kernel = 47100;
    result->gb_per_s = 255;
    g_autofree char *right = kiln_result_verdict(result);
    g_assert_cmpstr(right, ==, "Verified · 1,000,000 elements · 47.1 µs · 255 GB/s");

    result->outputs = &(kiln_output){.count = 256, .checked = true};
    result->variant = "tuned";
    result->n = 1000000;
    g_autofree char *reduced = kiln_result_verdict(result);
    g_assert_cmpstr(reduced, ==, "Verified · 1,000,000 elements into 256 · 47.1 µs · 255 GB/s");

    kiln_result_fail(result, &(kiln_error){KILN_WRONG, .message = "It differs."});
    g_autofree char *wrong = kiln_result_verdict(result);
    g_assert_cmpstr(wrong, ==, "Wrong · It differs.");
    g_assert_true(isnan(kiln_column_number(KILN_COLUMN_KERNEL_TIME, result)));
    g_assert_true(isnan(kiln_column_number(KILN_COLUMN_BANDWIDTH, result)));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/format/units", test_units);
    g_test_add_func("/format/a-wrong-result-has-no-speed", test_a_wrong_result_has_no_speed);
    return g_test_run();
}

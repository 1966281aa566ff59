#include "workbench/peak/explain.h"
#include "model/result.h"
#include "workbench/cleanup.h"

#include <math.h>

static kiln_result *timed(double upload, double kernel, double download)
{
    kiln_result *result = kiln_result_new();
    result->device.type = KILN_DEVICE_GPU;
    result->transfer = "pinned";
    result->launches = 1;
    result->repeats = 5;
    result->time_ns = (kiln_times){1e9, upload, kernel, kernel, kernel, kernel, download, NAN};
    return result;
}

static void assert_says(const kiln_result *result, const kiln_peak *peak, const char *expected)
{
    g_autofree char *sentence = kiln_explain_with_peak(result, peak);
    g_assert_cmpstr(sentence, ==, expected);
}

static void assert_ends(const kiln_result *result, const char *expected)
{
    g_autofree char *sentence = kiln_explain_with_peak(result, NULL);
    g_assert_cmpstr(strchr(sentence, ';'), ==, expected);
}

static void test_transfers_against_the_kernel(void)
{
    g_autoptr(kiln_result) result = timed(2e6, 47100, 1e6);
    assert_says(result, NULL,
                "Transfers took most of the time, 3.00 ms against the kernel's 47.1 µs.");
    result->launches = 1000;
    result->time_ns.total = 50e6;
    assert_says(result, NULL,
                "The kernel took most of the time, 50.0 ms over 1,000 launches against 3.00 ms for "
                "transfers.");
    g_autoptr(kiln_result) alone = timed(0, 47100, NAN);
    assert_says(alone, NULL, "The kernel took all of the measured time, 47.1 µs.");
}

static void test_mapping_on_a_cpu_is_no_transfer(void)
{
    g_autoptr(kiln_result) result = timed(2000, 1e6, 1000);
    result->transfer = "map";
    assert_says(result, NULL,
                "The kernel took most of the time, 1.00 ms against 3.00 µs for transfers.");
    result->device.type = KILN_DEVICE_CPU;
    assert_says(result, NULL,
                "The kernel took most of the time, 1.00 ms against 3.00 µs for mapping the arrays "
                "in place.");
}

static void test_share_of_the_peak(void)
{
    g_autoptr(kiln_result) result = timed(2e6, 1e6, 0);
    kiln_result_edit_extras(result)->peak =
        (kiln_peak_share){.bound = KILN_BOUND_BANDWIDTH, .share = 0.91};
    assert_ends(result,
                "; the kernel reached 91% of the memory's peak bandwidth, so memory is its limit.");
    kiln_result_edit_extras(result)->peak.cached = true;
    assert_ends(result, "; the kernel reached 91% of the memory's peak bandwidth, on arrays that "
                        "fit in a cache.");
    kiln_result_edit_extras(result)->peak =
        (kiln_peak_share){.bound = KILN_BOUND_ARITHMETIC, .share = 0.04};
    assert_ends(result, "; the kernel reached 4.0% of the peak arithmetic rate.");
    kiln_result_edit_extras(result)->peak.share = 3;
    assert_ends(result, "; the kernel reached 300% of the peak arithmetic rate, so the peak or the "
                        "stated work is off.");
}

static void test_too_small(void)
{
    g_autoptr(kiln_result) result = timed(0, 5000, 0);
    assert_says(result, NULL,
                "Too small to time well: the kernel took only 5.00 µs, which includes the cost of "
                "starting it.");
    assert_says(result, &(kiln_peak){.figures.empty_kernel_ns = 4000},
                "Too small to time well: the kernel took 5.00 µs, and an empty one takes 4.00 µs "
                "on this device.");
    assert_says(result, &(kiln_peak){.figures.empty_kernel_ns = 500},
                "The kernel took all of the measured time, 5.00 µs.");
}

static void test_unsteady(void)
{
    g_autoptr(kiln_result) result = timed(0, 2e6, 0);
    result->time_ns.kernel_max = 9e6;
    assert_says(result, NULL, "The kernel took all of the measured time, 2.00 ms.");
    result->time_ns.kernel_min = 1e6;
    assert_says(result, NULL,
                "Too unsteady to time well: 5 launches took from 1.00 ms to 9.00 ms each.");
}

static void test_nothing_without_a_speed(void)
{
    g_autoptr(kiln_result) untimed = timed(NAN, NAN, NAN);
    assert_says(untimed, NULL, NULL);
    g_autoptr(kiln_result) wrong = timed(2e6, 47100, 1e6);
    wrong->status = KILN_WRONG;
    assert_says(wrong, NULL, NULL);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/explain/transfers-against-the-kernel", test_transfers_against_the_kernel);
    g_test_add_func("/explain/mapping-on-a-cpu", test_mapping_on_a_cpu_is_no_transfer);
    g_test_add_func("/explain/share-of-the-peak", test_share_of_the_peak);
    g_test_add_func("/explain/too-small", test_too_small);
    g_test_add_func("/explain/unsteady", test_unsteady);
    g_test_add_func("/explain/nothing-without-a-speed", test_nothing_without_a_speed);
    return g_test_run();
}

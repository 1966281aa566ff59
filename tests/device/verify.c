/* Verification must fail wrong kernels, and only those. */
#include "tests/support/assertions.h"
#include "workbench/cleanup.h"

#include <math.h>

static kiln_context *context;

/* One program holds every mistake, chosen by the size, so that it is built once. */
static const char faulty_vadd[] =
    "kernel void vadd(global const float *a, global const float *b, global float *c, ulong n) {\n"
    "    size_t i = get_global_id(0);\n"
    "    if (i >= n + (n == 1006)) return;\n"
    "    float sum = a[i] + b[i];\n"
    "    if (n == 1001) sum = a[i] - b[i];\n"
    "    if (n == 1002 && i == 777) sum = NAN;\n"
    "    if (n == 1003 && i == n - 1) return;\n"
    "    if (n == 1004) sum = a[0] + b[0];\n"
    "    if (n == 1005 && i == 5) sum += 0.001f;\n"
    "    if (n == 1007 && i == 9) ((global float *)a)[i] = 99;\n"
    "    if (n == 1008) sum = nextafter(sum, INFINITY);\n"
    "    if (n == 1009 && i == 0) c[-2] = 1;\n"
    "    if (n == 300000 && i == n - 1) sum = -sum - 1;\n"
    "    c[i] = sum;\n"
    "}\n";

static kiln_result *run_taking(kiln_experiment *experiment)
{
    kiln_result *result = kiln_run(context, experiment, NULL);
    kiln_experiment_free(experiment);
    return result;
}

#define RUN(...) run_taking(EXPERIMENT("repeat", "1", __VA_ARGS__))

static void test_edited_sample(void)
{
    static const struct {
        const char *size;
        kiln_status status;
        const char *says;
    } cases[] = {
        {"1000", KILN_VERIFIED, "All 1,000 elements of c"},
        {"1001", KILN_WRONG, "of 1,001 elements of c differ"},
        {"1002", KILN_WRONG, "element 777 is nan"},
        {"1003", KILN_WRONG, "element 1002 was never written"},
        {"1004", KILN_WRONG, "The first: element 1 is"},
        {"1005", KILN_WRONG, "1 of 1,005 elements of c differs"},
        {"1006", KILN_OVERRUN, "outside c, at index 1006"},
        {"1007", KILN_WRONG, "a is a read-only input, yet it changed, first at index 9"},
        {"1008", KILN_VERIFIED, "All 1,008"},
        {"1009", KILN_OVERRUN, "at index -2"},
        {"300000", KILN_WRONG, "element 299999 is"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autoptr(kiln_result) result =
            RUN("sample", "vadd", "variant", "naive", "code", faulty_vadd, "size", cases[i].size);
        assert_status(result, cases[i].status);
        assert_contains(result->message, cases[i].says);
        g_assert_cmpint(isnan(result->gb_per_s) != 0, ==, cases[i].status != KILN_VERIFIED);
    }
}

static void test_mismatches_are_among_the_samples(void)
{
    g_autoptr(kiln_result) result = RUN("sample", "vadd", "variant", "naive", "code", faulty_vadd,
                                        "size", "1005", "arg.a", "i", "arg.b", "1");
    const kiln_output *output = &result->outputs[0];
    g_assert_cmpuint(output->mismatches, ==, 1);
    g_assert_cmpfloat_with_epsilon(output->largest_error, 0.001, 1e-6);
    g_assert_cmpuint(output->samples[4].index, ==, 5);
    g_assert_true(output->samples[4].mismatch);
    g_assert_cmpfloat(output->samples[4].expected.real, ==, 6);
    g_assert_cmpuint(output->samples[output->sample_count - 1].index, ==, 1004);
}

static const char byte_kernel[] = "kernel void k(global uchar *out, int skip) { int i = "
                                  "get_global_id(0); if (i != skip) out[i] = i; }";

/* Element 165 should hold the very byte that marks an unwritten one. */
static void test_bytes_that_look_like_poison(void)
{
    g_autoptr(kiln_result) right =
        RUN("code", byte_kernel, "size", "256", "arg.skip", "-1", "expect.out", "i");
    assert_status(right, KILN_VERIFIED);
    g_autoptr(kiln_result) skipping =
        RUN("code", byte_kernel, "size", "256", "arg.skip", "165", "expect.out", "i");
    assert_status(skipping, KILN_WRONG);
    assert_contains(skipping->message, "element 165 was never written");
    g_autoptr(kiln_result) unchecked = RUN("code", byte_kernel, "size", "256", "arg.skip", "-1");
    assert_status(unchecked, KILN_RAN);
    g_assert_cmpuint(unchecked->note_count, ==, 0);
    g_assert_cmpfloat(unchecked->outputs[0].sum, ==, 255 * 128);
}

static void test_integers_are_exact(void)
{
    static const char code[] = "kernel void k(global long *out) { *out = 9007199254740993; }";
    g_autoptr(kiln_result) right =
        RUN("code", code, "size", "1", "expect.out", "[9007199254740993]");
    assert_status(right, KILN_VERIFIED);
    g_autoptr(kiln_result) wrong =
        RUN("code", code, "size", "1", "expect.out", "[9007199254740992]");
    assert_status(wrong, KILN_WRONG);
}

static void test_each_run_starts_afresh(void)
{
    kiln_error error;
    g_autoptr(kiln_result) result =
        RUN("sample", "mult", "size", "512", "arg.data", "i", "repeat", "7");
    assert_status(result, KILN_VERIFIED);
    g_assert_cmpuint(result->repeats, ==, 7);
    g_assert_cmpfloat(result->time_ns.kernel_min, <=, result->time_ns.kernel);
    g_assert_cmpfloat(result->time_ns.kernel, <=, result->time_ns.kernel_max);
    float data[512];
    assert_ok(kiln_result_read(result, "data", 0, sizeof data, data, &error));
    for (size_t i = 0; i < G_N_ELEMENTS(data); i++)
        g_assert_cmpfloat(data[i], ==, 2 * (float)i);
    assert_refused(kiln_result_read(result, "data", 4, sizeof data, data, &error),
                   "holds 2048 bytes");
    assert_refused(kiln_result_read(result, "other", 0, 4, data, &error), "no array “other”");
}

static bool stop_when_timing(kiln_phase phase, double fraction, void *latest)
{
    g_assert_cmpfloat(fraction, >=, *(double *)latest);
    *(double *)latest = fraction;
    return phase != KILN_PHASE_MEASURE;
}

static void test_cancelling(void)
{
    double latest = 0;
    g_autoptr(kiln_experiment) experiment = EXPERIMENT("sample", "mult");
    g_autoptr(kiln_result) stopped =
        kiln_run(context, experiment, &(kiln_run_options){stop_when_timing, &latest});
    assert_status(stopped, KILN_CANCELLED);
    g_assert_cmpfloat(latest, >, 0);
    g_autoptr(kiln_result) again = kiln_run(context, experiment, NULL);
    assert_status(again, KILN_VERIFIED);
}

static void test_encoded_files_are_not_taken_for_bytes(void)
{
    g_autoptr(kiln_result) result = RUN("sample", "mult", "arg.data", "@numbers.NPY");
    assert_status(result, KILN_REFUSED);
    assert_contains(result->message, "only raw bytes");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    context = kiln_context_open(NULL, NULL);
    g_assert_nonnull(context);
    g_test_add_func("/verify/edited-sample", test_edited_sample);
    g_test_add_func("/verify/mismatches-are-among-the-samples",
                    test_mismatches_are_among_the_samples);
    g_test_add_func("/verify/bytes-that-look-like-poison", test_bytes_that_look_like_poison);
    g_test_add_func("/verify/integers-are-exact", test_integers_are_exact);
    g_test_add_func("/verify/each-run-starts-afresh", test_each_run_starts_afresh);
    g_test_add_func("/verify/encoded-files", test_encoded_files_are_not_taken_for_bytes);
    g_test_add_func("/verify/cancelling", test_cancelling);
    const int status = g_test_run();
    kiln_context_free(context);
    return status;
}

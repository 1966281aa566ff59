/* Slack that is filled only as far as a kernel goes must behave as if it had all been filled. */
#include "run/run.h"
#include "tests/support/assertions.h"
#include "workbench/cleanup.h"

static kiln_context *context;

static const char kernels[] =
    "#define I get_global_id(0)\n"
    "kernel void reads(global const int *in, global int *out, int far) { out[I] = in[I + far]; }\n"
    "kernel void writes(global const int *in, global int *out, int far) { out[I + far] = in[I]; }\n"
    "kernel void copies(global const int *in, global int *out, int far) { out[I] = in[I]; }\n"
    "kernel void follows(global const int *in, global int *out, int far)\n"
    "{ out[I] = in[in[in[I + far]]]; }\n";

/* In elements, of the input. */
static size_t filled;

static kiln_result *run_taking(kiln_experiment *experiment)
{
    kiln_live_run *live = NULL;
    kiln_result *result =
        kiln_run_hooked(context, experiment, &(kiln_run_hooks){.files = NULL}, &live);
    filled = live->execution->arrays[0].filled;
    kiln_live_free(live); /* which the result does without */
    kiln_experiment_free(experiment);
    return result;
}

/* The slack is then 4,194,304 elements. */
#define RUN(...) run_taking(EXPERIMENT("code", kernels, "size", "1024", "repeat", "1", __VA_ARGS__))

static void test_reading(void)
{
    static const char *const distances[] = {"1", "15360", "15361", "1000000", "4194304"};
    for (size_t i = 0; i < G_N_ELEMENTS(distances); i++) {
        g_autoptr(kiln_result) result = RUN("kernel", "reads", "arg.far", distances[i], "arg.in",
                                            "i+1", "expect.out", "i+far+1");
        assert_status(result, KILN_VERIFIED);
        g_assert_cmpuint(filled, <, 2 * g_ascii_strtoull(distances[i], NULL, 10) + 32768);
    }
}

static void test_following_data(void)
{
    g_autoptr(kiln_result) result = RUN("kernel", "follows", "arg.far", "100000", "arg.in",
                                        "i+1000000", "expect.out", "i+3100000");
    assert_status(result, KILN_VERIFIED);
}

static void test_writing(void)
{
    g_autoptr(kiln_result) inside = RUN("kernel", "writes", "arg.far", "3000000", "arg.in", "2");
    g_assert_cmpuint(inside->outputs[0].count, ==, 3001024);
    g_assert_cmpuint(inside->outputs[0].unwritten, ==, 3000000);
    g_assert_cmpfloat(inside->outputs[0].sum, ==, 2048);
    g_autoptr(kiln_result) beyond = RUN("kernel", "writes", "arg.far", "4195328", "arg.in", "2");
    assert_contains(beyond->notes[0], "wrote past all the slack of out");
}

static void test_only_one_of_two_kernels_goes_there(void)
{
    static const char *const pairs[][2] = {{"writes", "copies"}, {"copies", "writes"}};
    for (size_t i = 0; i < G_N_ELEMENTS(pairs); i++) {
        g_autoptr(kiln_result) result =
            RUN("kernel", pairs[i][0], "against", pairs[i][1], "arg.far", "500000");
        assert_status(result, KILN_WRONG);
        g_assert_cmpuint(result->outputs[0].mismatches, ==, 2048);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    context = kiln_context_open(NULL, NULL);
    g_assert_nonnull(context);
    g_test_add_func("/slack/reading", test_reading);
    g_test_add_func("/slack/following-data", test_following_data);
    g_test_add_func("/slack/writing", test_writing);
    g_test_add_func("/slack/only-one-of-two-kernels-goes-there",
                    test_only_one_of_two_kernels_goes_there);
    const int status = g_test_run();
    kiln_context_free(context);
    return status;
}

/* A program's own arrays and reference, handed to kiln_run(). */
#include "tests/support/assertions.h"
#include "workbench/cleanup.h"

static kiln_context *context;
static kiln_error error;

static const char source[] =
    "kernel void scale(global const float3 *in, global float3 *out, float factor) {\n"
    "    size_t i = get_global_id(0);\n"
    "    out[i] = in[i] * factor + (factor == 7 && i == 1);\n"
    "}\n";

static kiln_experiment *scaling(const char *factor)
{
    return EXPERIMENT("code", source, "arg.factor", factor, "repeat", "2");
}

static void assert_run(const kiln_experiment *experiment, kiln_status status, const char *says)
{
    g_autoptr(kiln_result) result = kiln_run(context, experiment, NULL);
    assert_status(result, status);
    assert_contains(result->message, says);
}

static void test_arrays_are_read_by_each_run(void)
{
    float in[2][4] = {{1, 2, 3, -1}, {4, 5, 6, -1}};
    const float out[2][4] = {{2, 4, 6, 99}, {8, 10, 12, 99}};
    g_autoptr(kiln_experiment) first = scaling("2");
    assert_ok(kiln_experiment_set_array(first, "arg.in", in, sizeof in, &error));
    assert_ok(kiln_experiment_set_array(first, "expect.out", out, sizeof out, &error));
    g_autoptr(kiln_experiment) copy = kiln_experiment_copy(first);
    g_clear_pointer(&first, kiln_experiment_free);
    assert_run(copy, KILN_VERIFIED, "All 6 components");
    in[1][2] = 7;
    assert_run(copy, KILN_WRONG, "element 5 is 14");
    assert_ok(kiln_experiment_set(copy, "arg.in", "[1,2,3,4,5,6]", &error));
    assert_run(copy, KILN_VERIFIED, "All 6 components");
}

static void test_arrays_that_do_not_fit(void)
{
    const float in[5] = {0};
    g_autoptr(kiln_experiment) experiment = scaling("2");
    assert_refused(kiln_experiment_set_array(experiment, "size", in, sizeof in, &error), "arg.");
    assert_refused(kiln_experiment_set_array(experiment, "arg.in", NULL, 4, &error), "");
    assert_ok(kiln_experiment_set_array(experiment, "arg.in", in, sizeof in, &error));
    assert_run(experiment, KILN_REFUSED, "20 bytes");
}

static bool scale(kiln_call *call, void *calls)
{
    size_t count = 0;
    const float *in = kiln_call_argument(call, "in", &count);
    const float *factor = kiln_call_argument(call, "factor", NULL);
    float *out = kiln_call_argument(call, "out", NULL);
    for (size_t i = 0; i < 4 * count; i++)
        out[i] = in[i] * *factor;
    ++*(size_t *)calls;
    return true;
}

static void test_a_reference_follows_the_size(void)
{
    size_t calls = 0;
    g_autoptr(kiln_experiment) experiment = scaling("3");
    kiln_experiment_set_reference(experiment, scale, &calls);
    assert_run(experiment, KILN_VERIFIED, "All 3,072 components");
    assert_ok(kiln_experiment_set(experiment, "size", "37", &error));
    assert_run(experiment, KILN_VERIFIED, "All 111 components");
    assert_ok(kiln_experiment_set(experiment, "arg.factor", "7", &error));
    assert_run(experiment, KILN_WRONG, "3 of 111");
    g_assert_cmpuint(calls, ==, 3);
    kiln_experiment_set_reference(experiment, NULL, NULL);
    assert_run(experiment, KILN_RAN, "");
}

static bool ask_for(kiln_call *call, void *name)
{
    return name && (kiln_call_argument(call, name, NULL) || true);
}

static void test_a_reference_that_checks_nothing(void)
{
    g_autoptr(kiln_experiment) experiment = scaling("3");
    kiln_experiment_set_reference(experiment, ask_for, NULL);
    assert_run(experiment, KILN_REFUSED, "gave up");
    kiln_experiment_set_reference(experiment, ask_for, (char[]){"output"});
    assert_run(experiment, KILN_REFUSED, "“output”, and there are only in, out, factor");
    kiln_experiment_set_reference(experiment, ask_for, (char[]){"in"});
    assert_run(experiment, KILN_REFUSED, "none of the kernel's outputs");
}

static void test_the_library_calls_no_python(void)
{
    g_autoptr(kiln_experiment) experiment = EXPERIMENT("code", source, "against", "mine.py");
    assert_run(experiment, KILN_REFUSED, "calls no Python");
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    context = kiln_context_open(NULL, NULL);
    g_assert_nonnull(context);
    g_test_add_func("/lending/arrays", test_arrays_are_read_by_each_run);
    g_test_add_func("/lending/misfits", test_arrays_that_do_not_fit);
    g_test_add_func("/lending/reference", test_a_reference_follows_the_size);
    g_test_add_func("/lending/idle-reference", test_a_reference_that_checks_nothing);
    g_test_add_func("/lending/no-python", test_the_library_calls_no_python);
    const int status = g_test_run();
    kiln_context_free(context);
    return status;
}

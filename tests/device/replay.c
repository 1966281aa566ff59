/* Stepping through launches gives each its own numbers, resets and side of a swap. */
#include "run/replay.h"
#include "run/run.h"
#include "tests/support/assertions.h"
#include "workbench/cleanup.h"

static kiln_context *context;

static const char kernels[] =
    "kernel void add(global int *x, global int *last, int t) { x[0] += t; last[0] += t; }\n"
    "kernel void next(global const int *in, global int *out) { out[0] = in[0] + 1; }\n";

static kiln_live_run *start(kiln_experiment *experiment)
{
    kiln_live_run *live = NULL;
    g_autoptr(kiln_result) result =
        kiln_run_hooked(context, experiment, &(kiln_run_hooks){.files = NULL}, &live);
    assert_status(result, KILN_RAN);
    kiln_experiment_free(experiment);
    return live;
}

#define START(...) start(EXPERIMENT("code", kernels, "size", "1", "repeat", "1", __VA_ARGS__))

static int latest(const kiln_live_run *live, const char *array)
{
    int value = 0;
    g_assert_true(kiln_live_read(live, kiln_live_follow_swap(live, array, false), 0, sizeof value,
                                 &value, NULL));
    return value;
}

static void seek(kiln_live_run *live, size_t launch)
{
    kiln_error error;
    for (size_t reached = SIZE_MAX; reached != launch;)
        g_assert_true(kiln_replay_seek(live, launch, &reached, &error));
}

static void test_scalars_and_resets(void)
{
    kiln_live_run *live =
        START("kernel", "add", "arg.x", "0", "arg.t", "launch", "launches", "4", "reset", "last");
    static const int launches[] = {6, 3, 4};
    for (size_t i = 0; i < G_N_ELEMENTS(launches); i++) {
        seek(live, (size_t)launches[i]);
        g_assert_cmpint(latest(live, "x"), ==, launches[i] * (launches[i] - 1) / 2);
        g_assert_cmpint(latest(live, "last"), ==, launches[i] - 1);
    }
    kiln_live_free(live);
}

static void test_beyond_until(void)
{
    kiln_live_run *live =
        START("kernel", "next", "arg.in", "0", "swap", "in,out", "until", "out[0]==4");
    g_assert_cmpint(latest(live, "out"), ==, 4);
    for (int launch = 5; launch > 1; launch--) {
        seek(live, (size_t)launch);
        g_assert_cmpint(latest(live, "out"), ==, launch);
    }
    kiln_live_free(live);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    context = kiln_context_open(NULL, NULL);
    g_assert_nonnull(context);
    g_test_add_func("/replay/scalars-and-resets", test_scalars_and_resets);
    g_test_add_func("/replay/beyond-until", test_beyond_until);
    const int status = g_test_run();
    kiln_context_free(context);
    return status;
}

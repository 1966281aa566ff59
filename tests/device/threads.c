/* Threads with a context each, which share only an experiment. A program of its own, since only a
 * process's first look for devices starts the drivers up. */
#include "tests/support/assertions.h"

#include <pthread.h>

enum {
    THREADS = 4,
    ROUNDS = 10,
    COUNT = 1000,
};

typedef struct {
    pthread_barrier_t *together;
    const kiln_experiment *shared;
    int32_t factor;
} task;

static void scale_own_array(kiln_kernel *kernel, int32_t factor)
{
    kiln_error error = {0};
    int32_t numbers[COUNT];
    for (int32_t i = 0; i < COUNT; i++)
        numbers[i] = i;
    const kiln_arg args[] = {kiln_arg_in_out(numbers, sizeof numbers)};
    assert_ok(kiln_launch(kernel, args, 1, &(kiln_range){.global = {COUNT}}, &error));
    for (int32_t i = 0; i < COUNT; i++)
        g_assert_true(numbers[i] == i * factor);
}

static void *work(void *data)
{
    const task *own = data;
    kiln_error error = {0};
    char options[32];
    g_snprintf(options, sizeof options, "-D FACTOR=%d", own->factor);

    pthread_barrier_wait(own->together);
    kiln_context *context = kiln_context_open(NULL, &error);
    assert_ok(context);
    kiln_program *program = kiln_program_build(
        context, "kernel void scale(global int *x) { x[get_global_id(0)] *= FACTOR; }",
        &(kiln_build_options){.options = options}, NULL, &error);
    assert_ok(program);
    kiln_kernel *kernel = kiln_program_kernel(program, NULL, &error);
    assert_ok(kernel);

    for (size_t round = 0; round < ROUNDS; round++) {
        pthread_barrier_wait(own->together);
        scale_own_array(kernel, own->factor);
        kiln_result *result = kiln_run(context, own->shared, NULL);
        g_assert_true(result && result->status == KILN_VERIFIED);
        g_assert_true(result->outputs[0].sum == 100000.0 * 99999);
        kiln_result_free(result);
    }
    kiln_program_free(program);
    kiln_context_free(context);
    return NULL;
}

int main(void)
{
    kiln_error error = {0};
    kiln_experiment *experiment = kiln_experiment_new();
    assert_ok(experiment && kiln_experiment_set(experiment, "sample", "mult", &error) &&
              kiln_experiment_set(experiment, "size", "100k", &error) &&
              kiln_experiment_set(experiment, "arg.data", "i", &error) &&
              kiln_experiment_set(experiment, "repeat", "2", &error));

    pthread_barrier_t together;
    g_assert_true(pthread_barrier_init(&together, NULL, THREADS) == 0);
    pthread_t threads[THREADS];
    task tasks[THREADS];
    for (int32_t i = 0; i < THREADS; i++) {
        tasks[i] = (task){&together, experiment, i + 2};
        g_assert_true(pthread_create(&threads[i], NULL, work, &tasks[i]) == 0);
    }
    for (size_t i = 0; i < THREADS; i++)
        g_assert_true(pthread_join(threads[i], NULL) == 0);
    pthread_barrier_destroy(&together);
    kiln_experiment_free(experiment);
    return 0;
}

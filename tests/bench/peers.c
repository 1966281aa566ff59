/* Kiln's side of peers.py, and the plain host loops, as a module for ctypes. */
#include "tests/bench/peers.h"

#include "tests/bench/peer.h"

#include <string.h>

kiln_routine *bench_routine(kiln_context *context, const char *const *settings)
{
    kiln_error error = {0};
    kiln_experiment *experiment = kiln_experiment_new();
    require(experiment != NULL, "making an experiment");
    for (; *settings; settings += 2)
        require(kiln_experiment_set(experiment, settings[0], settings[1], &error), error.message);
    kiln_routine *routine = kiln_routine_new(context, experiment, &error);
    require(routine != NULL, error.message);
    kiln_experiment_free(experiment);
    return routine;
}

void bench_launch(kiln_routine *routine, kiln_buffer *const *buffers)
{
    kiln_error error = {0};
    kiln_arg arrays[3];
    size_t count = 0;
    for (; count < 3 && buffers[count]; count++)
        arrays[count] = kiln_arg_buffer(buffers[count]);
    require(kiln_routine_launch(routine, arrays, count, &error), error.message);
}

const char *bench_device_name(const kiln_context *context)
{
    return kiln_context_device(context)->name;
}

bool bench_device_is_gpu(const kiln_context *context)
{
    return kiln_context_device(context)->type == KILN_DEVICE_GPU;
}

void bench_scan_loop(const uint32_t *x, uint32_t *y, size_t n)
{
    uint32_t running = 0;
    for (size_t i = 0; i < n; i++)
        y[i] = running += x[i];
}

void bench_histogram_loop(const uint8_t *data, uint32_t *bins, size_t n)
{
    memset(bins, 0, 256 * sizeof *bins);
    for (size_t i = 0; i < n; i++)
        bins[data[i]]++;
}

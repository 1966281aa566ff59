/* Each tuned element-wise sample beside the device's own buffer copy, and Kiln's upload beside one
 * copy from pinned memory. Usage: bench-bandwidth [DEVICE] */
#include "tests/bench/figures.h"
#include "tests/bench/peer.h"

#include <kiln/kiln.h>
#include <string.h>

enum {
    REPEATS = 15
};

static double elapsed_ns(cl_event event)
{
    cl_ulong start = 0;
    cl_ulong end = 0;
    CL(clWaitForEvents(1, &event));
    CL(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof start, &start, NULL));
    CL(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL));
    CL(clReleaseEvent(event));
    return (double)(end - start);
}

/* The first of the times is a warm-up. */
static double median(double times[REPEATS + 1])
{
    return median_of(times + 1, REPEATS);
}

typedef struct {
    double copy; /* GB/s, counting what is read and what is written */
    double pinned;
} rates;

static rates measure_device(kiln_context *context, size_t bytes)
{
    kiln_buffer *from = kiln_buffer_new(context, bytes, NULL);
    kiln_buffer *to = kiln_buffer_new(context, bytes, NULL);
    kiln_pinned *pinned = kiln_pinned_new(context, bytes, NULL);
    require(from && to && pinned, "allocating the buffers");
    uint32_t *words = kiln_pinned_data(pinned);
    for (size_t i = 0; i < bytes / sizeof *words; i++)
        words[i] = (uint32_t)i * 2654435761U;

    cl_command_queue queue = kiln_context_cl_queue(context);
    double uploads[REPEATS + 1];
    double copies[REPEATS + 1];
    cl_event event = NULL;
    for (size_t i = 0; i <= REPEATS; i++) {
        CL(clEnqueueWriteBuffer(queue, kiln_buffer_cl_mem(from), CL_TRUE, 0, bytes, words, 0, NULL,
                                &event));
        uploads[i] = elapsed_ns(event);
    }
    for (size_t i = 0; i <= REPEATS; i++) {
        CL(clEnqueueCopyBuffer(queue, kiln_buffer_cl_mem(from), kiln_buffer_cl_mem(to), 0, 0, bytes,
                               0, NULL, &event));
        copies[i] = elapsed_ns(event);
    }
    kiln_pinned_free(pinned);
    kiln_buffer_free(to);
    kiln_buffer_free(from);
    return (rates){2 * (double)bytes / median(copies), (double)bytes / median(uploads)};
}

static void measure_sample(kiln_context *context, const char *sample, const char *variant,
                           size_t bytes, rates device)
{
    const size_t element = strcmp(sample, "hello") == 0 ? 1 : sizeof(float);
    char size[32];
    char repeats[32];
    (void)snprintf(size, sizeof size, "%zu", bytes / element);
    (void)snprintf(repeats, sizeof repeats, "%d", REPEATS);
    kiln_experiment *experiment = kiln_experiment_new();
    require(experiment && kiln_experiment_set(experiment, "sample", sample, NULL) &&
                kiln_experiment_set(experiment, "variant", variant, NULL) &&
                kiln_experiment_set(experiment, "size", size, NULL) &&
                kiln_experiment_set(experiment, "repeat", repeats, NULL),
            "describing the experiment");
    kiln_result *result = kiln_run(context, experiment, NULL);
    require(result && result->status == KILN_VERIFIED, result ? result->message : "running");

    size_t uploaded = 0;
    for (size_t i = 0; i < result->argument_count; i++)
        uploaded += result->arguments[i].value ? result->arguments[i].count * element : 0;
    printf("%-7s %-6s verified %8.1f GB/s %6.3f× copy", sample, variant, result->gb_per_s,
           result->gb_per_s / device.copy);
    const double upload = (double)uploaded / result->time_ns.upload;
    if (strcmp(result->transfer, "map") != 0) /* mapped host memory moves nothing */
        printf("   upload %5.1f GB/s %5.2f× pinned", upload, upload / device.pinned);
    printf("\n");
    kiln_result_free(result);
    kiln_experiment_free(experiment);
}

int main(int argc, char **argv)
{
    kiln_error error = {0};
    kiln_context *context = kiln_context_open(argc > 1 ? argv[1] : NULL, &error);
    require(context != NULL, error.message);
    const kiln_device *device = kiln_context_device(context);
    const size_t bytes = sizeof(float) << (device->type == KILN_DEVICE_GPU ? 28 : 26);
    const rates own = measure_device(context, bytes);
    printf("%s, arrays of %zu MiB: copy %.1f GB/s, pinned upload %.1f GB/s\n", device->name,
           bytes >> 20, own.copy, own.pinned);

    static const char *const samples[] = {"hello", "mult", "saxpy", "vadd", "square"};
    for (size_t i = 0; i < sizeof samples / sizeof *samples; i++) {
        measure_sample(context, samples[i], "naive", bytes, own);
        measure_sample(context, samples[i], "tuned", bytes, own);
    }
    kiln_context_free(context);
    return 0;
}

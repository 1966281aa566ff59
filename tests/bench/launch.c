/* A launch through Kiln beside the same work in raw OpenCL calls, by the host's clock. The kernel
 * is tiny, so that the launch is all there is to time. Usage: bench-launch [DEVICE] */
#include "base/host.h"
#include "tests/bench/figures.h"
#include "tests/bench/peer.h"

#include <kiln/kiln.h>

enum {
    COUNT = 128,
    LAUNCHES = 200,
    TURNS = 201,
};

static const char source[] = "kernel void add(global int *x, int step)"
                             "{ x[get_global_id(0)] += step; }";
static const kiln_range range = {.global = {COUNT}, .local = {COUNT}};
static const cl_int step = 1;

typedef enum {
    QUEUED,     /* all launches, then one wait */
    AWAITED,    /* a wait after each */
    OWN_ARRAYS, /* each makes a buffer, uploads, launches and downloads */
} style;

typedef struct {
    kiln_context *context;
    kiln_kernel *kernel;
    kiln_buffer *buffer;
    cl_command_queue plain_queue; /* without profiling */
    cl_int array[COUNT];
} rig;

static void through_kiln(rig *on, style how)
{
    kiln_error error;
    for (size_t i = 0; i < LAUNCHES; i++) {
        const kiln_arg args[] = {how == OWN_ARRAYS ? kiln_arg_in_out(on->array, sizeof on->array)
                                                   : kiln_arg_buffer(on->buffer),
                                 kiln_arg_value(&step, sizeof step)};
        require(kiln_launch(on->kernel, args, 2, &range, &error), error.message);
        if (how != QUEUED || i == LAUNCHES - 1)
            require(kiln_context_finish(on->context, NULL, &error), error.message);
    }
}

typedef struct {
    bool wanted;
    cl_event events[LAUNCHES];
    size_t count;
} timing;

static cl_event *next_event(timing *times)
{
    return times->wanted ? &times->events[times->count++] : NULL;
}

static void read_times(timing *times)
{
    while (times->count > 0) {
        cl_event event = times->events[--times->count];
        cl_ulong time = 0;
        CL(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof time, &time, NULL));
        CL(clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof time, &time, NULL));
        CL(clReleaseEvent(event));
    }
}

static void raw(rig *on, style how, bool timed)
{
    cl_command_queue queue = timed ? kiln_context_cl_queue(on->context) : on->plain_queue;
    cl_kernel kernel = kiln_kernel_cl_kernel(on->kernel);
    timing times = {.wanted = timed};
    for (size_t i = 0; i < LAUNCHES; i++) {
        cl_mem memory = kiln_buffer_cl_mem(on->buffer);
        if (how == OWN_ARRAYS) {
            memory = clCreateBuffer(kiln_context_cl_context(on->context), CL_MEM_READ_WRITE,
                                    sizeof on->array, NULL, NULL);
            CL(clEnqueueWriteBuffer(queue, memory, CL_TRUE, 0, sizeof on->array, on->array, 0, NULL,
                                    next_event(&times)));
        }
        CL(clSetKernelArg(kernel, 0, sizeof(cl_mem), &memory));
        CL(clSetKernelArg(kernel, 1, sizeof step, &step));
        CL(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, range.global, range.local, 0, NULL,
                                  next_event(&times)));
        if (how == OWN_ARRAYS) {
            CL(clEnqueueReadBuffer(queue, memory, CL_TRUE, 0, sizeof on->array, on->array, 0, NULL,
                                   next_event(&times)));
            CL(clReleaseMemObject(memory));
        }
        if (how != QUEUED || i == LAUNCHES - 1) {
            CL(clFinish(queue));
            read_times(&times);
        }
    }
}

static double microseconds_a_launch(bool is_raw, rig *on, style how, bool timed)
{
    const uint64_t start = kiln_clock_ns();
    if (is_raw)
        raw(on, how, timed);
    else
        through_kiln(on, how);
    return (double)(kiln_clock_ns() - start) / 1000 / LAUNCHES;
}

static void compare(rig *on, style how, const char *title)
{
    for (int timed = 1; timed >= 0; timed--) {
        require(kiln_context_set_timing(on->context, timed, NULL), "setting the timing");
        double times[2][TURNS];
        for (size_t i = 0; i < 2 * (size_t)TURNS; i++) {
            const size_t who = (i + i / 2) % 2; /* neither is always first */
            times[who][i / 2] = microseconds_a_launch(who == 1, on, how, timed);
        }
        const double ours = median_of(times[0], TURNS);
        const double theirs = median_of(times[1], TURNS);
        printf("%-10s %-7s  Kiln %6.2f µs  raw %6.2f µs  %.3f× (target 1.05)\n", title,
               timed ? "timed" : "untimed", ours, theirs, ours / theirs);
    }
}

int main(int argc, char **argv)
{
    kiln_error error;
    rig on = {.context = kiln_context_open(argc > 1 ? argv[1] : NULL, &error)};
    require(on.context, error.message);
    kiln_program *program = kiln_program_build(on.context, source, NULL, NULL, &error);
    require(program && (on.kernel = kiln_program_kernel(program, NULL, &error)) &&
                (on.buffer = kiln_buffer_new(on.context, sizeof on.array, &error)) &&
                kiln_buffer_write(on.buffer, 0, sizeof on.array, on.array, KILN_BLOCKING, &error),
            error.message);
    on.plain_queue = clCreateCommandQueue(kiln_context_cl_context(on.context),
                                          kiln_context_cl_device(on.context), 0, NULL);

    printf("%s: medians of %d turns of %d launches\n", kiln_context_device(on.context)->name, TURNS,
           LAUNCHES);
    const cl_int each_style = 4 * TURNS * LAUNCHES;
    compare(&on, OWN_ARRAYS, "own arrays");
    require(on.array[COUNT - 1] == each_style, "counting the launches on own arrays");
    compare(&on, AWAITED, "awaited");
    compare(&on, QUEUED, "queued");
    require(kiln_buffer_read(on.buffer, 0, sizeof on.array, on.array, KILN_BLOCKING, &error) &&
                on.array[COUNT - 1] == 2 * each_style,
            "counting the launches on the buffer");

    CL(clReleaseCommandQueue(on.plain_queue));
    kiln_buffer_free(on.buffer);
    kiln_program_free(program);
    kiln_context_free(on.context);
    return 0;
}

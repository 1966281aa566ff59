/* Scenes about when launches happen. */
#include "tests/capture/host.h"

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>

static void *advance_often(void *unused)
{
    const host self = host_open(0);
    const float step = 1;
    cl_mem x = host_floats(&self, COUNT, 0, 0);
    cl_kernel kernel =
        host_kernel(host_build(&self, NULL, NULL), "advance", ARGUMENTS(OF(x), OF(step)));
    for (size_t i = 0; i < 100; i++)
        host_launch(&self, kernel, COUNT);
    host_show(&self, x);
    return unused;
}

void play_threads(void)
{
    pthread_t threads[3];
    advance_often(NULL); /* PoCL lists its devices unsafely the first time */
    for (size_t i = 0; i < 3; i++)
        pthread_create(&threads[i], NULL, advance_often, NULL);
    for (size_t i = 0; i < 3; i++)
        pthread_join(threads[i], NULL);
}

static void show_disguise(const host *self, cl_event launch)
{
    cl_command_type type = 0;
    cl_command_queue_properties properties = 0;
    cl_ulong end = 0;
    check(clGetEventInfo(launch, CL_EVENT_COMMAND_TYPE, sizeof type, &type, NULL));
    check(clGetCommandQueueInfo(self->queue, CL_QUEUE_PROPERTIES, sizeof properties, &properties,
                                NULL));
    printf("%x %d %d\n", type, (int)properties,
           clGetEventProfilingInfo(launch, CL_PROFILING_COMMAND_END, sizeof end, &end, NULL));
}

/* One launch waits for the program, and another queue then overwrites its output at once. With
 * `overtakes` the program first waits for a later launch, which hangs on NVIDIA. */
static void launch_behind_a_gate(bool overtakes)
{
    const host self = host_open(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    cl_command_queue other = clCreateCommandQueue(self.context, self.device, 0, NULL);
    cl_program program = host_build(&self, NULL, NULL);
    cl_mem a = host_floats(&self, COUNT, 0, 0), b = host_floats(&self, COUNT, 0, 0);
    cl_mem early = host_floats(&self, COUNT, 0, 0), late = host_floats(&self, COUNT, 0, 0);
    cl_mem target = overtakes ? early : host_floats(&self, COUNT, 0, 0);
    cl_event gate = clCreateUserEvent(self.context, NULL), gated = NULL, ungated = NULL;
    const size_t items = COUNT;
    check(clEnqueueNDRangeKernel(
        self.queue, host_kernel(program, "gated", ARGUMENTS(OF(a), OF(early), OF(late))), 1, NULL,
        &items, NULL, 1, &gate, &gated));
    check(clEnqueueNDRangeKernel(
        self.queue, host_kernel(program, "ungated", ARGUMENTS(OF(a), OF(a), OF(target))), 1, NULL,
        &items, NULL, 0, NULL, &ungated));
    check(clEnqueueCopyBuffer(other, late, b, 0, 0, BYTES, 1, &gated, NULL));
    check(clEnqueueFillBuffer(other, late, &(float){-1}, sizeof(float), 0, BYTES, 0, NULL, NULL));
    if (overtakes)
        check(clWaitForEvents(1, &ungated));
    check(clSetUserEventStatus(gate, CL_COMPLETE));
    check(clFlush(self.queue));
    check(clFinish(other));
    check(clFinish(self.queue));
    show_disguise(&self, gated);
    host_show(&self, b);
}

void play_events(void)
{
    launch_behind_a_gate(false);
}

void play_overtaking(void)
{
    launch_behind_a_gate(true);
}

/* A small launch to warm up, then twenty with steps of 2 to 21, and one large one. */
void play_typical(void)
{
    const host self = host_open(0);
    cl_program program = host_build(&self, NULL, NULL);
    cl_mem x = host_floats(&self, 1 << 16, 0, 0), sum = host_floats(&self, 1 << 16, 7, 0);
    for (int number = 1; number <= 22; number++) {
        const float step = (float)number;
        cl_kernel kernel = host_kernel(program, "advance", ARGUMENTS(OF(x), OF(step)));
        host_launch(&self, kernel, number == 1 ? 1 : number == 22 ? 1 << 16 : COUNT);
        check(clReleaseKernel(kernel));
    }
    for (int again = 0; again < 2; again++)
        host_launch(&self, host_kernel(program, "add", ARGUMENTS(OF(x), OF(x), OF(sum))), 1 << 16);
    host_launch(&self, host_kernel(program, "apart", ARGUMENTS(OF(sum), OF(sum), OF(x))), 1 << 16);
    host_show(&self, x);
}

static size_t count_from(const char *variable)
{
    const char *text = getenv(variable);
    return text ? strtoul(text, NULL, 10) : 1;
}

/* LAUNCHES launches on ITEMS floats. */
void play_many(void)
{
    const host self = host_open(0);
    const size_t launches = count_from("LAUNCHES"), items = count_from("ITEMS");
    const float step = 1;
    cl_mem x = host_floats(&self, items, 0, 0);
    cl_kernel kernel =
        host_kernel(host_build(&self, NULL, NULL), "advance", ARGUMENTS(OF(x), OF(step)));
    struct timespec start, end;
    clock_gettime(CLOCK_MONOTONIC, &start);
    for (size_t i = 1; i <= launches; i++) {
        check(clSetKernelArg(kernel, 1, sizeof step, &step));
        host_launch(&self, kernel, items);
        if (i % 1000 == 0 || i == launches)
            check(clFinish(self.queue));
    }
    clock_gettime(CLOCK_MONOTONIC, &end);
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    printf("%f seconds, %ld KiB\n",
           (double)(end.tv_sec - start.tv_sec) + (double)(end.tv_nsec - start.tv_nsec) / 1e9,
           usage.ru_maxrss);
}

/* Scenes in which something is amiss. */
#include "tests/capture/host.h"

#include <stdio.h>
#include <unistd.h>

/* The second reads the clock, which no replay can match. */
void play_varying(void)
{
    const host self = host_open(0);
    cl_mem count = host_floats(&self, 1, 0, 0), list = host_floats(&self, 1 << 18, 0, 0);
    host_launch(
        &self, host_kernel(host_build(&self, NULL, NULL), "append", ARGUMENTS(OF(count), OF(list))),
        1 << 18);
    cl_program clock = host_build(
        &self, "kernel void ticks(global uint *x) { *x = __builtin_readcyclecounter(); }", NULL);
    host_launch(&self, host_kernel(clock, "ticks", ARGUMENTS(OF(list))), 1);
    host_show(&self, count);
}

void play_failing(void)
{
    const host self = host_open(0);
    cl_mem x = host_floats(&self, COUNT, 0, 0);
    cl_kernel kernel = host_kernel(host_build(&self, NULL, NULL), "advance", ARGUMENTS(OF(x)));
    printf("%d\n", clSetKernelArg(kernel, 1, sizeof(double), &(double){1}));
    check(clSetKernelArg(kernel, 1, sizeof(float), &(float){1}));
    for (size_t i = 0; i < 2; i++)
        printf("%d\n", clEnqueueNDRangeKernel(self.queue, kernel, 1, NULL, &(size_t){COUNT},
                                              &(size_t){1 << 30}, 0, NULL, NULL));
    cl_int code = CL_SUCCESS;
    clCreateBuffer(self.context, 0, 0, NULL, &code);
    printf("%d\n", code);
    host_launch(&self, kernel, COUNT);
    host_show(&self, x);
}

/* Only the last launch does anything. */
void play_cancelled(void)
{
    const host self = host_open(0);
    const float step = 2;
    cl_mem x = host_floats(&self, COUNT, 0, 0);
    cl_kernel kernel =
        host_kernel(host_build(&self, NULL, NULL), "advance", ARGUMENTS(OF(x), OF(step)));
    cl_event gate = clCreateUserEvent(self.context, NULL), launch = NULL;
    check(clEnqueueNDRangeKernel(self.queue, kernel, 1, NULL, &(size_t){COUNT}, NULL, 1, &gate,
                                 &launch));
    check(clSetUserEventStatus(gate, -1));
    printf("%d\n", clWaitForEvents(1, &launch));
    printf("%d\n",
           clEnqueueNDRangeKernel(NULL, NULL, 1, NULL, &(size_t){COUNT}, NULL, 0, NULL, NULL));
    for (size_t i = 0; i < 2; i++)
        printf("%d\n", clEnqueueNDRangeKernel(self.queue, kernel, 1, NULL, &(size_t){0}, NULL, 0,
                                              NULL, NULL));
    host_launch(&self, kernel, COUNT);
    host_show(&self, x);
}

/* Launches that a plain copy of their arguments would not do justice to. */
void play_misleading(void)
{
    const host self = host_open(0);
    cl_program program = host_build(
        &self,
        "#define I get_global_id(0)\n"
        "kernel void held(global uchar *x, global float *y) { ((global float *)x)[I] = y[I]; }\n"
        "kernel void padded(global float *x) { if (I < 60) x[I] = I; }\n"
        "kernel void bits(global uint *x, float nan) { x[I] = as_uint(nan); }\n"
        "kernel void punned(global float *x, global uint *y) { x[I] *= 2; y[I] += 1; }\n"
        "kernel void grouped(global int *x) { x[I] = get_local_size(0); }",
        NULL);
    const cl_uint nan = 0xFFC12345;
    cl_mem x = host_floats(&self, COUNT, 0, 0), y = host_floats(&self, COUNT, 0, 0),
           sizes = host_floats(&self, 6000, 0, 0);
    host_launch(&self, host_kernel(program, "held", ARGUMENTS(OF(x), OF(y))), COUNT);
    host_launch(&self, host_kernel(program, "padded", ARGUMENTS(OF(x))), COUNT);
    host_launch(&self, host_kernel(program, "bits", ARGUMENTS(OF(x), OF(nan))), COUNT);
    host_launch(&self, host_kernel(program, "punned", ARGUMENTS(OF(y), OF(y))), COUNT);
    host_launch(&self, host_kernel(program, "grouped", ARGUMENTS(OF(sizes))), 6000);
    host_show(&self, y);
}

static host launch_soundly(cl_program *program, cl_mem *x)
{
    const host self = host_open(0);
    const float step = 2;
    *x = host_floats(&self, COUNT, 0, 0);
    *program = host_build(&self, NULL, NULL);
    host_launch(&self, host_kernel(*program, "advance", ARGUMENTS(OF(*x), OF(step))), COUNT);
    host_show(&self, *x);
    return self;
}

/* For processors only: the third launch writes far outside its array. */
void play_crash(void)
{
    cl_program program = NULL;
    cl_mem x = NULL;
    const host self = launch_soundly(&program, &x);
    for (cl_ulong i = 0; i < 3; i++) {
        const cl_ulong index = i < 2 ? i : (cl_ulong)1 << 46;
        host_launch(&self, host_kernel(program, "poke", ARGUMENTS(OF(x), OF(index))), 1);
    }
    host_show(&self, x);
}

void play_endless(void)
{
    cl_program program = NULL;
    cl_mem x = NULL;
    launch_soundly(&program, &x);
    pause();
}

/* The second kernel counts on doubles without asking for them. */
void play_unportable(void)
{
    const host self = host_open(0);
    cl_mem x = host_floats(&self, COUNT, 0, 0);
    cl_program program = host_build(
        &self,
        "kernel void portable(global float *x) { x[get_global_id(0)] += 1; }\n"
        "kernel void unportable(global float *x) { x[get_global_id(0)] += 1e10 + 1 - 1e10; }",
        NULL);
    host_launch(&self, host_kernel(program, "portable", ARGUMENTS(OF(x))), COUNT);
    host_launch(&self, host_kernel(program, "unportable", ARGUMENTS(OF(x))), COUNT);
    host_show(&self, x);
}

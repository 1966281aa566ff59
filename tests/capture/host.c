/* Usage: host SCENE... */
#include "tests/capture/host.h"

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char kernels[] = {
#include "kernels.cl.inc"
    0};

void check(cl_int code)
{
    if (code != CL_SUCCESS) {
        (void)fprintf(stderr, "OpenCL failed with %d.\n", code);
        exit(EXIT_FAILURE);
    }
}

host host_open(cl_command_queue_properties properties)
{
    host self;
    cl_platform_id platform = NULL;
    cl_int code = CL_SUCCESS;
    check(clGetPlatformIDs(1, &platform, NULL));
    check(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &self.device, NULL));
    self.context = clCreateContext(NULL, 1, &self.device, NULL, NULL, &code);
    self.queue = clCreateCommandQueue(self.context, self.device, properties, &code);
    check(code);
    return self;
}

cl_program host_source(const host *self, const char *text)
{
    return clCreateProgramWithSource(self->context, 1, (const char *[]){text ? text : kernels},
                                     NULL, NULL);
}

cl_program host_build(const host *self, const char *text, const char *options)
{
    cl_program program = host_source(self, text);
    check(clBuildProgram(program, 0, NULL, options, NULL, NULL));
    return program;
}

cl_mem host_floats(const host *self, size_t count, float first, cl_mem_flags flags)
{
    float *values = malloc(count * sizeof *values);
    for (size_t i = 0; i < count; i++)
        values[i] = first + (float)i;
    cl_int code = CL_SUCCESS;
    cl_mem buffer = clCreateBuffer(self->context, flags | CL_MEM_COPY_HOST_PTR,
                                   count * sizeof *values, values, &code);
    check(code);
    free(values);
    return buffer;
}

cl_kernel host_kernel(cl_program program, const char *name, const argument *arguments)
{
    cl_int code = CL_SUCCESS;
    cl_kernel kernel = clCreateKernel(program, name, &code);
    check(code);
    for (cl_uint i = 0; arguments[i].size; i++)
        check(clSetKernelArg(kernel, i, arguments[i].size, arguments[i].value));
    return kernel;
}

void host_launch(const host *self, cl_kernel kernel, size_t items)
{
    check(clEnqueueNDRangeKernel(self->queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL));
}

void host_show(const host *self, cl_mem buffer)
{
    size_t size = 0;
    uint32_t hash = 0;
    check(clGetMemObjectInfo(buffer, CL_MEM_SIZE, sizeof size, &size, NULL));
    unsigned char *bytes = malloc(size);
    check(clEnqueueReadBuffer(self->queue, buffer, CL_TRUE, 0, size, bytes, 0, NULL, NULL));
    for (size_t i = 0; i < size; i++)
        hash = hash * 31 + bytes[i];
    printf("%08x\n", hash);
    free(bytes);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*play)(void);
    } scenes[] = {
        {"arguments", play_arguments},
        {"sharing", play_sharing},
        {"host-memory", play_host_memory},
        {"images", play_images},
        {"threads", play_threads},
        {"events", play_events},
        {"overtaking", play_overtaking},
        {"many", play_many},
        {"typical", play_typical},
        {"linking", play_linking},
        {"binaries", play_binaries},
        {"unsavable", play_unsavable},
        {"varying", play_varying},
        {"failing", play_failing},
        {"cancelled", play_cancelled},
        {"misleading", play_misleading},
        {"crash", play_crash},
        {"endless", play_endless},
        {"unportable", play_unportable},
    };
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    for (int i = 1; i < argc; i++)
        for (size_t k = 0; k < sizeof scenes / sizeof *scenes; k++)
            if (strcmp(argv[i], scenes[k].name) == 0)
                scenes[k].play();
    return EXIT_SUCCESS;
}

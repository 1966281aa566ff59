/* The peer of `kiln run square`: a textbook host program that makes one unverified pass over 256
 * million floats and prints every 1000th. */
#include "tests/bench/peer.h"

static const char *source = "kernel void square(global const float *in, global float *out)"
                            "{ size_t i = get_global_id(0); out[i] = in[i] * in[i]; }";

int main(void)
{
    const size_t count = 256000000;
    const size_t bytes = count * sizeof(float);
    float *input = malloc(bytes);
    float *output = malloc(bytes);
    require(input && output, "allocating the arrays");
    for (size_t i = 0; i < count; i++)
        input[i] = (float)i;

    cl_platform_id platform = NULL;
    cl_device_id device = NULL;
    CL(clGetPlatformIDs(1, &platform, NULL));
    CL(clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    CL(clBuildProgram(program, 1, &device, "", NULL, NULL));
    cl_kernel kernel = clCreateKernel(program, "square", NULL);
    cl_mem in = clCreateBuffer(context, CL_MEM_READ_ONLY, bytes, NULL, NULL);
    cl_mem out = clCreateBuffer(context, CL_MEM_WRITE_ONLY, bytes, NULL, NULL);
    CL(clEnqueueWriteBuffer(queue, in, CL_TRUE, 0, bytes, input, 0, NULL, NULL));
    CL(clSetKernelArg(kernel, 0, sizeof(cl_mem), &in));
    CL(clSetKernelArg(kernel, 1, sizeof(cl_mem), &out));
    CL(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &count, NULL, 0, NULL, NULL));
    CL(clEnqueueReadBuffer(queue, out, CL_TRUE, 0, bytes, output, 0, NULL, NULL));

    for (size_t i = 0; i < count; i += 1000)
        printf("%zu %g %g\n", i, (double)input[i], (double)output[i]);
    free(output);
    free(input);
    return 0;
}

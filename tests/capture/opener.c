/* Opens the loader itself, as OpenCV does, and launches one kernel. */
#include "tests/capture/host.h"

#include <dlfcn.h>
#include <stdio.h>

#define CALL(name) (__extension__(__typeof__(&(name))) dlsym(loader, #name))

int main(void)
{
    void *loader = dlopen("libOpenCL.so.1", RTLD_NOW);
    const char *source = "kernel void opened(global int *x) { *x = 42; }";
    cl_platform_id platform = NULL;
    cl_device_id device = NULL;
    cl_int answer = 0;
    if (!loader || CALL(clGetPlatformIDs)(1, &platform, NULL) ||
        CALL(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL))
        return 1;
    cl_context context = CALL(clCreateContext)(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = CALL(clCreateCommandQueue)(context, device, 0, NULL);
    cl_program program = CALL(clCreateProgramWithSource)(context, 1, &source, NULL, NULL);
    CALL(clBuildProgram)(program, 0, NULL, NULL, NULL, NULL);
    cl_kernel kernel = CALL(clCreateKernel)(program, "opened", NULL);
    cl_mem x = CALL(clCreateBuffer)(context, CL_MEM_COPY_HOST_PTR, sizeof answer, &answer, NULL);
    CALL(clSetKernelArg)(kernel, 0, sizeof x, &x);
    CALL(clEnqueueTask)(queue, kernel, 0, NULL, NULL);
    CALL(clEnqueueReadBuffer)(queue, x, CL_TRUE, 0, sizeof answer, &answer, 0, NULL, NULL);
    /* What follows this program is the first library, whichever of them asks. */
    printf("%d %d\n", answer, dlsym(RTLD_NEXT, "dlsym") == dlsym(RTLD_DEFAULT, "dlsym"));
    return 0;
}

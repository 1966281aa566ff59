/* A program that uses CLBlast. */
#include "tests/capture/host.h"

#include <clblast_c.h>
#include <stdio.h>

enum {
    SIDE = 48
};

int main(void)
{
    static float values[SIDE * SIDE];
    cl_platform_id platform = NULL;
    cl_device_id device = NULL;
    if (clGetPlatformIDs(1, &platform, NULL) ||
        clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL))
        return 1;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueue(context, device, 0, NULL);
    cl_mem arrays[3];
    for (size_t k = 0; k < 3; k++) {
        for (size_t i = 0; i < SIDE * SIDE; i++)
            values[i] = (float)((i + k) % 17) / 7;
        arrays[k] = clCreateBuffer(context, CL_MEM_COPY_HOST_PTR, sizeof values, values, NULL);
    }
    if (CLBlastSaxpy(SIDE * SIDE, 0.3f, arrays[0], 0, 1, arrays[1], 0, 1, &queue, NULL) ||
        CLBlastSgemm(CLBlastLayoutRowMajor, CLBlastTransposeNo, CLBlastTransposeYes, SIDE, SIDE,
                     SIDE, 1, arrays[0], 0, SIDE, arrays[1], 0, SIDE, 0.5f, arrays[2], 0, SIDE,
                     &queue, NULL) ||
        CLBlastSdot(SIDE * SIDE, arrays[0], 0, arrays[1], 0, 1, arrays[2], 0, 1, &queue, NULL) ||
        clEnqueueReadBuffer(queue, arrays[0], CL_TRUE, 0, sizeof values, values, 0, NULL, NULL))
        return 1;
    printf("%.9g\n", values[0]);
    return 0;
}

/* Scenes with each kind of argument. */
#include "tests/capture/host.h"

#include <stdio.h>

void play_arguments(void)
{
    const host self = host_open(0);
    cl_mem items = host_floats(&self, 2 * COUNT, 1, 0), bytes = host_floats(&self, COUNT, 0.5f, 0),
           points = host_floats(&self, 4 * COUNT, 2, CL_MEM_READ_ONLY),
           out = host_floats(&self, COUNT, 0, 0);
    const cl_float2 pair = {{1, -2.5f}};
    const struct {
        cl_char kind;
        cl_float weight;
    } first = {3, 0.25f};
    const cl_long large = 9007199254740993;
    const cl_char small = -7;
    const cl_float tenth = 0.1f;
    cl_kernel kernel =
        host_kernel(host_build(&self, NULL, NULL), "everything",
                    ARGUMENTS(OF(items), OF(bytes), OF(points), {sizeof(cl_mem), NULL},
                              {8 * sizeof(float), NULL}, OF(pair), OF(first), OF(large), OF(small),
                              OF(tenth), OF(out)));
    check(clEnqueueNDRangeKernel(self.queue, kernel, 1, &(size_t){16}, &(size_t){COUNT},
                                 &(size_t){8}, 0, NULL, NULL));
    host_show(&self, out);
}

static cl_mem part_of(cl_mem whole, size_t offset, size_t size)
{
    return clCreateSubBuffer(whole, 0, CL_BUFFER_CREATE_TYPE_REGION,
                             &(cl_buffer_region){offset, size}, NULL);
}

void play_sharing(void)
{
    const host self = host_open(0);
    cl_program program = host_build(&self, NULL, NULL);
    const cl_int gap = 1024;
    cl_mem x = host_floats(&self, COUNT, 1, 0), out = host_floats(&self, COUNT, 0, 0),
           whole = host_floats(&self, 4096, 5, 0);
    cl_mem low = part_of(whole, 4096, BYTES), high = part_of(whole, 8192, BYTES);
    host_launch(&self, host_kernel(program, "twice", ARGUMENTS(OF(x), OF(x), OF(x))), COUNT);
    host_launch(&self, host_kernel(program, "mixed", ARGUMENTS(OF(x), OF(x), OF(out))), COUNT);
    host_launch(&self, host_kernel(program, "apart", ARGUMENTS(OF(low), OF(x), OF(high))), COUNT);
    host_launch(&self, host_kernel(program, "overlapping", ARGUMENTS(OF(whole), OF(low), OF(gap))),
                COUNT);
    host_show(&self, out);
    host_show(&self, whole);
}

void play_host_memory(void)
{
    static _Alignas(4096) float own[COUNT] = {4, 3, 2};
    const host self = host_open(0);
    cl_program program = host_build(&self, NULL, NULL);
    cl_mem a = clCreateBuffer(self.context, CL_MEM_USE_HOST_PTR, BYTES, own, NULL);
    cl_mem b = clCreateBuffer(self.context, CL_MEM_ALLOC_HOST_PTR, BYTES, NULL, NULL);
    cl_mem secret = host_floats(&self, COUNT, 9, CL_MEM_HOST_NO_ACCESS),
           sum = host_floats(&self, COUNT, 0, 0);
    float *view =
        clEnqueueMapBuffer(self.queue, b, CL_TRUE, CL_MAP_WRITE, 0, BYTES, 0, NULL, NULL, NULL);
    for (size_t i = 0; i < COUNT; i++)
        view[i] = 100;
    check(clEnqueueUnmapMemObject(self.queue, b, view, 0, NULL, NULL));
    host_launch(&self, host_kernel(program, "mapped", ARGUMENTS(OF(a), OF(b), OF(sum))), COUNT);
    host_launch(&self, host_kernel(program, "hidden", ARGUMENTS(OF(secret), OF(sum), OF(a))),
                COUNT);
    view = clEnqueueMapBuffer(self.queue, a, CL_TRUE, CL_MAP_READ, 0, BYTES, 0, NULL, NULL, NULL);
    printf("%g\n", view[1]);
}

void play_images(void)
{
    const host self = host_open(0);
    unsigned char levels[4 * 16]; /* in rows that are longer than the image's */
    float cells[3 * 2 * 4 * 4], pixels[6 * 12 * 4];
    for (size_t i = 0; i < sizeof levels; i++)
        levels[i] = (unsigned char)(3 * i);
    for (size_t i = 0; i < sizeof cells / sizeof *cells; i++)
        cells[i] = (float)i;
    const cl_image_format grey = {CL_R, CL_UNORM_INT8}, colour = {CL_RGBA, CL_FLOAT};
    cl_mem plane = clCreateImage(
        self.context, CL_MEM_COPY_HOST_PTR, &grey,
        &(cl_image_desc){CL_MEM_OBJECT_IMAGE2D, 8, 4, .image_row_pitch = 16}, levels, NULL);
    cl_mem volume =
        clCreateImage(self.context, CL_MEM_COPY_HOST_PTR | CL_MEM_HOST_WRITE_ONLY, &colour,
                      &(cl_image_desc){CL_MEM_OBJECT_IMAGE3D, 4, 2, .image_depth = 3}, cells, NULL);
    cl_mem out =
        clCreateImage(self.context, 0, &colour,
                      &(cl_image_desc){CL_MEM_OBJECT_IMAGE2D, 12, .image_height = 6}, NULL, NULL);
    cl_sampler sampler =
        clCreateSampler(self.context, CL_TRUE, CL_ADDRESS_REPEAT, CL_FILTER_NEAREST, NULL);
    cl_kernel kernel = host_kernel(host_build(&self, NULL, NULL), "resample",
                                   ARGUMENTS(OF(plane), OF(volume), OF(sampler), OF(out)));
    const size_t region[3] = {12, 6, 1};
    check(clEnqueueNDRangeKernel(self.queue, kernel, 2, NULL, region, NULL, 0, NULL, NULL));
    check(clEnqueueReadImage(self.queue, out, CL_TRUE, (size_t[3]){0}, region, 0, 0, pixels, 0,
                             NULL, NULL));
    printf("%g\n", pixels[4 * 23]);
}

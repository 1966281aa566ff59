/* Scenes about how programs are made. */
#include "tests/capture/host.h"

#include <sched.h>
#include <stdio.h>
#include <stdlib.h>

static void scale(const host *self, cl_program program, const char *name)
{
    cl_mem x = host_floats(self, COUNT, 1, 0);
    host_launch(self, host_kernel(program, name, ARGUMENTS(OF(x))), COUNT);
    host_show(self, x);
}

static void write_file(const char *path, const void *bytes, size_t size)
{
    FILE *file = fopen(path, "w");
    check(!file || fwrite(bytes, 1, size, file) != size || fclose(file) != 0);
}

/* The same source is built twice, with a header that is gone straight afterwards. */
static void use_passing_header(const host *self)
{
    for (int gain = '2'; gain <= '3'; gain++) {
        write_file("passing.h", (char[]){(char)gain, '\n'}, 2);
        cl_program program =
            host_build(self,
                       "kernel void passing(global float *x) { x[get_global_id(0)] *= "
                       "SIGN(\n#include \"passing.h\"\n); }",
                       "-I . -I nowhere -D SIGN=- -cl-mad-enable");
        check(remove("passing.h"));
        scale(self, program, "passing");
    }
}

static void CL_CALLBACK on_linked(cl_program program, void *kernel)
{
    *(cl_kernel _Atomic *)kernel = clCreateKernel(program, "linked", NULL);
}

void play_linking(void)
{
    const host self = host_open(0);
    cl_program header =
        host_source(&self, "typedef struct { float x; } box;\nfloat helper(box b);\n");
    cl_program units[] = {
        host_source(&self, "#include \"lib/box.h\"\nkernel void linked(global float *x)\n"
                           "{ x[get_global_id(0)] = helper((box){x[get_global_id(0)]}) + GAIN; }"),
        host_source(&self, "#include \"lib/box.h\"\nfloat helper(box b) { return b.x * GAIN; }"),
    };
    for (size_t i = 0; i < 2; i++)
        check(clCompileProgram(units[i], 0, NULL, i ? "-DGAIN=10" : "-D GAIN=3", 1, &header,
                               (const char *[]){"lib/box.h"}, NULL, NULL));
    cl_int code = CL_SUCCESS;
    static _Atomic cl_kernel kernel;
    clLinkProgram(self.context, 0, NULL, NULL, 2, units, on_linked, (void *)&kernel, &code);
    check(code);
    while (!kernel)
        sched_yield();
    cl_mem x = host_floats(&self, COUNT, 1, 0);
    check(clSetKernelArg(kernel, 0, sizeof x, &x));
    host_launch(&self, kernel, COUNT);
    host_show(&self, x);
    use_passing_header(&self);
}

/* It keeps a binary in cache.bin, and runs only that. */
void play_binaries(void)
{
    static unsigned char binary[1 << 22];
    const host self = host_open(0);
    FILE *cache = fopen("cache.bin", "r");
    size_t size = cache ? fread(binary, 1, sizeof binary, cache) : 0;
    if (cache) {
        (void)fclose(cache);
    } else {
        cl_program built = host_build(
            &self, "kernel void cached(global float *x) { x[get_global_id(0)] *= GAIN; }",
            "-D GAIN=5");
        check(clGetProgramInfo(built, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
        check(size > sizeof binary);
        check(clGetProgramInfo(built, CL_PROGRAM_BINARIES, sizeof(void *),
                               (unsigned char *[]){binary}, NULL));
        write_file("cache.bin", binary, size);
    }
    cl_program program = clCreateProgramWithBinary(self.context, 1, &self.device, &size,
                                                   (const unsigned char *[]){binary}, NULL, NULL);
    check(clBuildProgram(program, 0, NULL, NULL, NULL, NULL));
    scale(&self, program, "cached");
}

void play_unsavable(void)
{
    const host self = host_open(0);
    float *shared = clSVMAlloc(self.context, CL_MEM_READ_WRITE, BYTES, 0);
    cl_kernel kernel = clCreateKernel(host_build(&self, NULL, NULL), "advance", NULL);
    check(clSetKernelArgSVMPointer(kernel, 0, shared));
    check(clSetKernelArg(kernel, 1, sizeof(float), &(float){1}));
    host_launch(&self, kernel, COUNT);
    check(clFinish(self.queue));
}

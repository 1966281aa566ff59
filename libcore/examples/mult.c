/* Doubles 512 numbers in place. */
#include <kiln/kiln.h>
#include <stdio.h>

#define COUNT 512

static const char source[] = "kernel void twice(global float *x) { x[get_global_id(0)] *= 2; }";

int main(void)
{
    float data[COUNT];
    for (size_t i = 0; i < COUNT; i++)
        data[i] = (float)i;
    const kiln_arg args[] = {kiln_arg_in_out(data, sizeof data)};

    kiln_error error;
    kiln_context *context = kiln_context_open(NULL, &error);
    kiln_program *program =
        context ? kiln_program_build(context, source, NULL, NULL, &error) : NULL;
    kiln_kernel *twice = program ? kiln_program_kernel(program, "twice", &error) : NULL;
    const bool ok = twice && kiln_launch(twice, args, 1, &(kiln_range){.global = {COUNT}}, &error);

    for (size_t i = 0; ok && i < COUNT; i++)
        printf("%g\n", data[i]);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    kiln_program_free(program);
    kiln_context_free(context);
    return !ok;
}

/* y = a*x + y on ten numbers: a scalar argument beside two arrays. */
#include <kiln/kiln.h>
#include <stdio.h>

#define COUNT 10

static const char source[] = "kernel void saxpy(float a, global const float *x, global float *y)"
                             "{ size_t i = get_global_id(0); y[i] += a * x[i]; }";

int main(void)
{
    const float a = 2;
    const float x[COUNT] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10};
    float y[COUNT] = {0};
    const kiln_arg args[] = {kiln_arg_value(&a, sizeof a), kiln_arg_in(x, sizeof x),
                             kiln_arg_in_out(y, sizeof y)};

    kiln_error error;
    kiln_context *context = kiln_context_open(NULL, &error);
    kiln_program *program =
        context ? kiln_program_build(context, source, NULL, NULL, &error) : NULL;
    kiln_kernel *saxpy = program ? kiln_program_kernel(program, "saxpy", &error) : NULL;
    const bool ok = saxpy && kiln_launch(saxpy, args, 3, &(kiln_range){.global = {COUNT}}, &error);

    for (size_t i = 0; ok && i < COUNT; i++)
        printf("%g\n", y[i]);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    kiln_program_free(program);
    kiln_context_free(context);
    return !ok;
}

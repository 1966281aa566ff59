/* Squares 256 million numbers. Mapping the buffer spares the host a second gigabyte. */
#include <kiln/kiln.h>
#include <stdio.h>

static const char source[] = "kernel void square(global float *x)"
                             "{ size_t i = get_global_id(0); x[i] *= x[i]; }";

int main(void)
{
    const size_t count = 256000000;
    const size_t size = count * sizeof(float);
    kiln_error error;
    kiln_context *context = kiln_context_open(NULL, &error);
    kiln_program *program =
        context ? kiln_program_build(context, source, NULL, NULL, &error) : NULL;
    kiln_kernel *square = program ? kiln_program_kernel(program, "square", &error) : NULL;
    kiln_buffer *x = square ? kiln_buffer_new(context, size, &error) : NULL;
    float *in =
        x ? kiln_buffer_map(x, 0, size, KILN_ACCESS_OVERWRITE, KILN_BLOCKING, &error) : NULL;
    for (size_t i = 0; in && i < count; i++)
        in[i] = (float)i;
    const kiln_arg args[] = {kiln_arg_buffer(x)};
    bool ok = in && kiln_buffer_unmap(x, in, &error) &&
              kiln_launch(square, args, 1, &(kiln_range){.global = {count}}, &error);

    float *out = ok ? kiln_buffer_map(x, 0, size, KILN_ACCESS_READ, KILN_BLOCKING, &error) : NULL;
    for (size_t i = 1; out && i < count; i *= 10)
        printf("%zu squared is %g\n", i, out[i]);
    ok = out && kiln_buffer_unmap(x, out, &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    kiln_buffer_free(x);
    kiln_program_free(program);
    kiln_context_free(context);
    return !ok;
}

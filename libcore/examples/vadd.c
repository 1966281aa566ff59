/* What a launch costs: adds 100 numbers a thousand times, on arrays that stay on the device. */
#include <kiln/kiln.h>
#include <stdio.h>

static const char source[] = "kernel void vadd(global int *a, global int *b, global int *c)"
                             "{ size_t i = get_global_id(0); c[i] = a[i] + b[i]; }";

int main(void)
{
    int32_t numbers[100];
    for (int32_t i = 0; i < 100; i++)
        numbers[i] = i + 1;

    kiln_error error;
    kiln_context *context = kiln_context_open(NULL, &error);
    kiln_program *program =
        context ? kiln_program_build(context, source, NULL, NULL, &error) : NULL;
    kiln_kernel *vadd = program ? kiln_program_kernel(program, "vadd", &error) : NULL;
    kiln_buffer *a = vadd ? kiln_buffer_new(context, sizeof numbers, &error) : NULL;
    kiln_buffer *c = a ? kiln_buffer_new(context, sizeof numbers, &error) : NULL;
    bool ok = c && kiln_buffer_write(a, 0, sizeof numbers, numbers, KILN_BLOCKING, &error);
    const kiln_arg args[] = {kiln_arg_buffer(a), kiln_arg_buffer(a), kiln_arg_buffer(c)};
    for (size_t i = 0; ok && i < 1000; i++)
        ok = kiln_launch(vadd, args, 3, &(kiln_range){.global = {100}}, &error);
    kiln_profile time;
    ok = ok && kiln_buffer_read(c, 0, sizeof numbers, numbers, KILN_BLOCKING, &error) &&
         kiln_context_finish(context, &time, &error);

    if (ok)
        printf("c = %d … %d, in %.0f ns a launch\n", numbers[0], numbers[99],
               (double)time.kernel / 1000);
    else
        fprintf(stderr, "%s\n", error.message);
    kiln_buffer_free(c);
    kiln_buffer_free(a);
    kiln_program_free(program);
    kiln_context_free(context);
    return !ok;
}

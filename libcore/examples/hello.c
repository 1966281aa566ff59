/* Adds two arrays of bytes on every device of every platform. */
#include <kiln/kiln.h>
#include <stdio.h>

static const char source[] = "kernel void add(global char *a, global char *b, global char *c)"
                             "{ size_t i = get_global_id(0); c[i] = a[i] + b[i]; }";

static bool greet(const kiln_device *device, kiln_error *error)
{
    const char a[] = "Hello Hello ";
    const char b[sizeof a] = {0, 0, 0, 0, 0, 0, 15, 10, 6, 0, -11, 1};
    char c[sizeof a];
    const kiln_arg args[] = {kiln_arg_in(a, sizeof a), kiln_arg_in(b, sizeof b),
                             kiln_arg_out(c, sizeof c)};
    kiln_context *context = kiln_context_open(device->id, error);
    kiln_program *program = context ? kiln_program_build(context, source, NULL, NULL, error) : NULL;
    kiln_kernel *add = program ? kiln_program_kernel(program, "add", error) : NULL;
    const bool ok = add && kiln_launch(add, args, 3, &(kiln_range){.global = {sizeof c}}, error);
    if (ok)
        printf("%s: %s\n", device->name, c);
    kiln_program_free(program);
    kiln_context_free(context);
    return ok;
}

int main(void)
{
    kiln_error error;
    kiln_device_list *list = kiln_device_list_new(&error);
    bool ok = list && kiln_device_list_choose(list, NULL, &error); /* fails when there is none */
    for (size_t i = 0; ok && i < list->device_count; i++)
        ok = greet(&list->devices[i], &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    kiln_device_list_free(list);
    return !ok;
}

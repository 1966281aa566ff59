/* Drivers name an argument's type as it was declared, so "real" or "struct body" says nothing about
 * its bytes. A small kernel, appended to the source, asks the compiler itself. */
#include "base/bounds.h"
#include "device/cl.h"
#include "device/context.h"
#include "device/program.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const size_t widths[] = {1, 2, 3, 4, 8, 16};

/* What the probe writes for each parameter. A match of 0 means a struct. */
typedef struct {
    cl_uint size;
    cl_uint match;
} answer;

static kiln_type candidate(size_t match)
{
    return (kiln_type){(kiln_scalar)((match - 1) / KILN_LENGTH(widths)),
                       widths[(match - 1) % KILN_LENGTH(widths)], false};
}

static bool is_unresolved(const kiln_parameter *parameter)
{
    return parameter->type.components == 0 && parameter->kind != KILN_PARAMETER_IMAGE &&
           parameter->kind != KILN_PARAMETER_SAMPLER;
}

static void write_probe(FILE *out, const kiln_kernel *kernel)
{
    const kiln_program *program = kernel->program;
    (void)fputs("\n\n#define KILN_MATCH(T) (0", out);
    for (size_t match = 1; match <= KILN_SCALAR_COUNT * KILN_LENGTH(widths); match++) {
        const kiln_type type = candidate(match);
        /* Vectors of half, and all doubles, exist only with their extensions. */
        if ((type.scalar == KILN_HALF && type.components > 1) ||
            (type.scalar == KILN_DOUBLE && !program->context->device->has_doubles))
            continue;
        (void)fprintf(out, " + %zu * __builtin_types_compatible_p(T, %s)", match,
                      kiln_type_name(type).text);
    }
    (void)fprintf(out, ")\nkernel void kiln_probe(global uint *kiln_answers)\n{\n");
    for (size_t i = 0; i < kernel->signature->parameter_count; i++) {
        const char *type = kernel->signature->parameters[i].type_name;
        if (is_unresolved(&kernel->signature->parameters[i]))
            (void)fprintf(out,
                          "kiln_answers[%zu] = sizeof(%s);\nkiln_answers[%zu] = KILN_MATCH(%s);\n",
                          2 * i, type, 2 * i + 1, type);
    }
    (void)fprintf(out, "}\n");
}

static kiln_program *build_probe(const kiln_kernel *kernel, kiln_error *error)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    if (out) {
        write_probe(out, kernel);
        (void)fclose(out);
    }
    kiln_program *probe = text ? kiln_program_extend(kernel->program, text, error) : NULL;
    if (!text)
        (void)kiln_fail_memory(error);
    free(text);
    return probe;
}

static bool ask_compiler(const kiln_kernel *kernel, answer *answers, kiln_error *error)
{
    kiln_program *probe = build_probe(kernel, error);
    kiln_kernel *asker = probe ? kiln_program_kernel(probe, "kiln_probe", error) : NULL;
    const kiln_arg arg =
        kiln_arg_in_out(answers, kernel->signature->parameter_count * sizeof *answers);
    const bool ok = asker && kiln_launch(asker, &arg, 1, &(kiln_range){.global = {1}}, error);
    kiln_program_free(probe);
    return ok;
}

static bool explain_failure(const kiln_kernel *kernel, kiln_error *error)
{
    kiln_error_set(error, KILN_UNSUPPORTED, "The compiler would not tell the size of");
    for (size_t i = 0; i < kernel->signature->parameter_count; i++)
        if (is_unresolved(&kernel->signature->parameters[i]))
            kiln_error_append(error, " “%s %s”", kernel->signature->parameters[i].type_name,
                              kernel->signature->parameters[i].name);
    kiln_error_append(
        error,
        ". Declare it with a built-in type, or a struct that is defined outside the kernel.");
    return false;
}

bool kiln_kernel_resolve_types(kiln_kernel *kernel, kiln_error *error)
{
    if (!kernel->signature->described) {
        kiln_error_set_cl(error, CL_KERNEL_ARG_INFO_NOT_AVAILABLE, "learn the kernel's arguments");
        kiln_error_append(error, " NVIDIA's does that when another kernel in the file has none.");
        return false;
    }
    bool needed = false;
    for (size_t i = 0; i < kernel->signature->parameter_count; i++) {
        if (kernel->signature->parameters[i].foreign)
            return kiln_fail(error, KILN_UNSUPPORTED,
                             "%s is a pipe or a device's queue, and Kiln makes neither.",
                             kernel->signature->parameters[i].name);
        if (strcmp(kernel->signature->parameters[i].type_name, "void") == 0)
            kernel->signature->parameters[i].type = (kiln_type){KILN_UCHAR, 1, false};
        needed |= is_unresolved(&kernel->signature->parameters[i]);
    }
    if (!needed)
        return true;
    answer *answers = kiln_pool_alloc(&kernel->program->pool, kernel->signature->parameter_count,
                                      sizeof *answers);
    if (!answers)
        return kiln_fail_memory(error);
    if (!ask_compiler(kernel, answers, error))
        return explain_failure(kernel, error);
    for (size_t i = 0; i < kernel->signature->parameter_count; i++) {
        const answer found = answers[i];
        if (!is_unresolved(&kernel->signature->parameters[i]))
            continue;
        if (found.size == 0 || found.match > KILN_SCALAR_COUNT * KILN_LENGTH(widths))
            return explain_failure(kernel, error);
        kernel->signature->parameters[i].type =
            found.match ? candidate(found.match) : (kiln_type){KILN_UCHAR, found.size, true};
    }
    return true;
}

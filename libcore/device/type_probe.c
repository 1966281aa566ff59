/* Drivers name an argument's type as it was declared, so "real" or "struct body" says nothing about
 * its bytes. A small kernel, appended to the source, asks the compiler itself. */
#include "device/type_probe.h"

#include "base/bounds.h"
#include "device/cl.h"
#include "device/context.h"

#include <stdio.h>
#include <stdlib.h>

static const size_t widths[] = {1, 2, 3, 4, 8, 16};

static kiln_type candidate(size_t match)
{
    return (kiln_type){(kiln_scalar)((match - 1) / KILN_LENGTH(widths)),
                       .components = widths[(match - 1) % KILN_LENGTH(widths)]};
}

kiln_type kiln_answered_type(uint32_t size, uint32_t match)
{
    return match > 0 && match <= KILN_SCALAR_COUNT * KILN_LENGTH(widths)
               ? candidate(match)
               : (kiln_type){KILN_UCHAR, size, .opaque = true};
}

/* Vectors of half, and all doubles, exist only with their extensions. */
static void write_matches(FILE *out, const kiln_device *device, bool half_vectors)
{
    for (size_t match = 1; match <= KILN_SCALAR_COUNT * KILN_LENGTH(widths); match++) {
        const kiln_type type = candidate(match);
        if ((type.scalar == KILN_HALF && type.components > 1) == half_vectors &&
            (type.scalar != KILN_DOUBLE || device->has_doubles))
            (void)fprintf(out, " + %zu * __builtin_types_compatible_p(T, %s)", match,
                          kiln_type_name(type).text);
    }
}

static void write_probe(FILE *out, const kiln_device *device, const kiln_questions *questions)
{
    (void)fputs(
        "\n\n#ifdef cl_khr_fp64\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#endif\n" /* for
                                                                                             CL1.1
                                                                                           */
        "#ifdef cl_khr_fp16\n#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n"
        "#define KILN_HALVES(T) (0",
        out);
    write_matches(out, device, true);
    (void)fputs(
        ")\n#else\n#define KILN_HALVES(T) 0\n#endif\n"
        "#define KILN_MATCH(T) (KILN_HALVES(T) + __builtin_types_compatible_p(T, signed char)",
        out);
    write_matches(out, device, false);
    (void)fputs(")\n#define KILN_SIZE(T) (sizeof(T) >> 16 >> 16 ? 0 : sizeof(T))\n"
                "kernel void kiln_probe(global uint *kiln_answers)\n{\n",
                out);
    for (size_t i = 0; i < questions->count; i++)
        (void)fprintf(out, "kiln_answers[%zu] = %s;\n", i, questions->items[i]);
    (void)fputs("}\n", out);
}

static kiln_program *build_probe(const kiln_program *program, const kiln_questions *questions,
                                 kiln_error *error)
{
    char *text = NULL;
    size_t length = 0;
    FILE *out = open_memstream(&text, &length);
    if (out) {
        write_probe(out, program->context->device, questions);
        (void)fclose(out);
    }
    kiln_program *probe = text ? kiln_program_extend(program, text, error) : NULL;
    if (!text)
        (void)kiln_fail_memory(error);
    free(text);
    return probe;
}

void kiln_questions_add(kiln_questions *questions, const char *expression)
{
    KILN_APPEND(questions->pool, questions->items, questions->count, expression);
}

const uint32_t *kiln_questions_ask(const kiln_program *program, const kiln_questions *questions)
{
    kiln_error error;
    uint32_t *answers = kiln_pool_alloc(questions->pool, questions->count, sizeof *answers);
    kiln_program *probe =
        questions->pool->exhausted ? NULL : build_probe(program, questions, &error);
    kiln_kernel *asker = probe ? kiln_program_kernel(probe, "kiln_probe", &error) : NULL;
    const kiln_arg arg = kiln_arg_in_out(answers, questions->count * sizeof *answers);
    const bool ok = asker && kiln_launch(asker, &arg, 1, &(kiln_range){.global = {1}}, &error);
    kiln_program_free(probe);
    return ok ? answers : NULL;
}

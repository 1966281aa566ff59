#include "workbench/faults/aliases.h"

#include "workbench/faults/code.h"

static kiln_diagnostic declaration_of(const kiln_step *step, const char *parameter)
{
    g_autoptr(kiln_code) code = kiln_code_new(step->plan->source);
    const char *name = step->kernel->summary.name;
    const kiln_code_unit *kernel =
        kiln_code_unit_named(code, (kiln_token){KILN_TOKEN_NAME, name, strlen(name)});
    size_t at = kernel ? kernel->name : 0;
    while (kernel && at < kernel->body.start && !kiln_code_is(code, at, parameter))
        at++;
    return kiln_code_place(code, at);
}

static const kiln_parameter *reader_of(const kiln_step *step, const kiln_array *image)
{
    for (size_t i = 0; i < step->kernel->parameter_count; i++)
        if (step->bindings[i].array == image && step->kernel->parameters[i].read_only)
            return &step->kernel->parameters[i];
    return NULL;
}

static bool find_in_step(const kiln_step *step, kiln_pool *pool, kiln_diagnostic *found)
{
    for (size_t i = 0; i < step->kernel->parameter_count; i++) {
        const kiln_parameter *writer = &step->kernel->parameters[i];
        const kiln_parameter *reader = writer->kind == KILN_PARAMETER_IMAGE && !writer->read_only
                                           ? reader_of(step, step->bindings[i].array)
                                           : NULL;
        if (!reader)
            continue;
        *found = declaration_of(step, writer->name);
        found->text = kiln_pool_print(pool,
                                      "Aliased image: one image is both read, as %s, and written, "
                                      "as %s, which is undefined. Give %s an image of its own.",
                                      reader->name, writer->name, writer->name);
        return true;
    }
    return false;
}

bool kiln_find_image_alias(const kiln_plan *plan, kiln_pool *pool, kiln_diagnostic *found)
{
    for (size_t i = 0; i < plan->step_count; i++)
        if (find_in_step(&plan->steps[i], pool, found))
            return true;
    return false;
}

/* The types behind a source's names. A program remembers those that it was asked for. */
#include "base/error.h"
#include "device/cl.h"
#include "device/member_probe.h"
#include "source/members.h"

#include <string.h>

typedef struct kiln_named_type {
    const char *name;
    kiln_type type;
} kiln_named_type;

static bool recall(const kiln_program *program, const char *name, kiln_type *type)
{
    for (size_t i = 0; i < program->type_count; i++)
        if (strcmp(program->types[i].name, name) == 0) {
            *type = program->types[i].type;
            return type->components > 0;
        }
    return false;
}

static void disown_members(kiln_layout *layout)
{
    layout->root.members = NULL;
    layout->root.member_count = 0;
    layout->why_not = "its compiler sees other members than Kiln does";
}

static void remember(kiln_program *program, const char *name, kiln_layout *layout,
                     const uint32_t **answers)
{
    if (!kiln_members_hear(answers, &layout->root))
        disown_members(layout);
    kiln_layout_flatten(&program->pool, layout);
    kiln_named_type learnt = {kiln_pool_string(&program->pool, name), layout->root.type};
    learnt.type.layout = learnt.type.opaque ? layout : NULL;
    KILN_APPEND(&program->pool, program->types, program->type_count, learnt);
}

static bool ask(kiln_program *program, const char *const *names, kiln_layout *layouts, size_t count)
{
    kiln_pool scratch = {0};
    kiln_questions questions = {.pool = &scratch};
    for (size_t i = 0; i < count; i++)
        kiln_members_ask(&questions, names[i], &layouts[i].root);
    const uint32_t *answers = kiln_questions_ask(program, &questions);
    for (size_t i = 0; answers && i < count; i++)
        remember(program, names[i], &layouts[i], &answers);
    kiln_pool_clear(&scratch);
    return answers != NULL;
}

/* One struct that was misread must not cost the others their fields. */
static bool ask_singly(kiln_program *program, const char *name, kiln_layout *layout, bool is_tried)
{
    if (!is_tried && ask(program, &name, layout, 1))
        return true;
    if (!layout->root.members)
        return false;
    disown_members(layout);
    return ask(program, &name, layout, 1);
}

static bool learn(kiln_program *program, const char *const *names, size_t count)
{
    kiln_pool scratch = {0};
    const kiln_tokens tokens = kiln_preprocess(&scratch, &program->source);
    kiln_layout *layouts = kiln_pool_alloc(&program->pool, count, sizeof *layouts);
    for (size_t i = 0; layouts && i < count; i++)
        kiln_members_read(&program->pool, &tokens, names[i], &layouts[i]);
    kiln_pool_clear(&scratch);
    if (!layouts || ask(program, names, layouts, count))
        return layouts != NULL;
    for (size_t i = 0; i < count; i++)
        if (!ask_singly(program, names[i], &layouts[i], count == 1))
            return false;
    return true;
}

bool kiln_program_find_type(kiln_program *program, const char *name, kiln_type *type)
{
    return recall(program, name, type) || (learn(program, &name, 1) && recall(program, name, type));
}

static bool is_unresolved(const kiln_parameter *parameter)
{
    return parameter->type.components == 0 && parameter->kind != KILN_PARAMETER_IMAGE &&
           parameter->kind != KILN_PARAMETER_SAMPLER;
}

static bool is_listed(const char *const *names, size_t count, const char *name)
{
    while (count > 0 && strcmp(names[count - 1], name) != 0)
        count--;
    return count > 0;
}

/* Lists the names that are still unknown, in the program's pool. */
static size_t recall_all(const kiln_kernel *kernel, const char ***unknown)
{
    size_t count = 0;
    for (size_t i = 0; i < kernel->signature->parameter_count; i++) {
        kiln_parameter *parameter = &kernel->signature->parameters[i];
        if (strcmp(parameter->type_name, "void") == 0)
            parameter->type = (kiln_type){KILN_UCHAR, .components = 1};
        if (is_unresolved(parameter) &&
            !recall(kernel->program, parameter->type_name, &parameter->type) &&
            !is_listed(*unknown, count, parameter->type_name))
            KILN_APPEND(&kernel->program->pool, *unknown, count, parameter->type_name);
    }
    return count;
}

static bool explain_failure(const kiln_kernel *kernel, kiln_error *error)
{
    kiln_error_set(error, KILN_UNSUPPORTED, "The compiler would not tell the size of");
    for (size_t i = 0; i < kernel->signature->parameter_count; i++)
        if (is_unresolved(&kernel->signature->parameters[i]))
            kiln_error_append(error, " “%s %s”", kernel->signature->parameters[i].type_name,
                              kernel->signature->parameters[i].name);
    kiln_error_append(error, ". Declare it with a built-in type, or a struct of under 4 GiB that "
                             "is defined outside the kernel.");
    return false;
}

bool kiln_kernel_resolve_types(kiln_kernel *kernel, kiln_error *error)
{
    if (!kernel->signature->described) {
        kiln_error_set_cl(error, CL_KERNEL_ARG_INFO_NOT_AVAILABLE, "learn the kernel's arguments");
        kiln_error_append(error, " NVIDIA's does that when another kernel in the file has none.");
        return false;
    }
    for (size_t i = 0; i < kernel->signature->parameter_count; i++)
        if (kernel->signature->parameters[i].foreign)
            return kiln_fail(error, KILN_UNSUPPORTED,
                             "%s is a pipe or a device's queue, and Kiln makes neither.",
                             kernel->signature->parameters[i].name);
    const char **unknown = NULL;
    const size_t count = recall_all(kernel, &unknown);
    if (count > 0 && (!learn(kernel->program, unknown, count) || recall_all(kernel, &unknown) > 0))
        return explain_failure(kernel, error);
    return !kernel->program->pool.exhausted || kiln_fail_memory(error);
}

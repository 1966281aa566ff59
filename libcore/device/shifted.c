#include "device/shifted.h"

#include "base/error.h"

#define SHIFTED_NAME "kiln_shifted"

typedef struct {
    const char *parameters;
    const char *shifts;
    const char *arguments;
} caller;

/* Every pointer is passed on as one to void, since a driver's name for a struct may not be one that
 * compiles. It is declared with the widest type, by which NVIDIA aligns local memory. */
static void pass_on(kiln_pool *pool, kiln_parameter parameter, size_t index, caller *self)
{
    const char *comma = index > 0 ? ", " : "";
    const char *space = parameter.kind == KILN_PARAMETER_GLOBAL ? "global" : "constant";
    const char *argument = parameter.name = kiln_pool_print(pool, "kiln_argument_%zu", index);
    if (kiln_parameter_is_buffer(&parameter) || parameter.kind == KILN_PARAMETER_LOCAL)
        parameter.type_name = "long16";
    if (parameter.kind == KILN_PARAMETER_LOCAL)
        argument = kiln_pool_print(pool, "(local void *)%s", argument);
    if (kiln_parameter_is_buffer(&parameter)) {
        self->shifts = kiln_pool_print(pool, "%s, ulong kiln_shift_%zu", self->shifts, index);
        argument = kiln_pool_print(pool, "(%s void *)((%s char *)%s + kiln_shift_%zu)", space,
                                   space, argument, index);
    }
    self->parameters = kiln_pool_print(pool, "%s%s%s", self->parameters, comma,
                                       kiln_parameter_declaration(pool, &parameter));
    self->arguments = kiln_pool_print(pool, "%s%s%s", self->arguments, comma, argument);
}

static const char *write_caller(kiln_pool *pool, const kiln_signature *kernel)
{
    const size_t *group = kernel->summary.required_work_group;
    const char *attribute =
        group[0] ? kiln_pool_print(pool, "__attribute__((reqd_work_group_size(%zu, %zu, %zu)))",
                                   group[0], group[1], group[2])
                 : "";
    caller self = {"", "", ""};
    for (size_t i = 0; i < kernel->parameter_count; i++)
        pass_on(pool, kernel->parameters[i], i, &self);
    return kiln_pool_print(pool, "\n\n%s __kernel void " SHIFTED_NAME "(%s%s) { %s(%s); }\n",
                           attribute, self.parameters, self.shifts, kernel->summary.name,
                           self.arguments);
}

kiln_kernel *kiln_kernel_shifted(kiln_kernel *kernel, kiln_error *error)
{
    if (!kernel->shifted) {
        kiln_pool pool = {0};
        kernel->shifted =
            kiln_program_extend(kernel->program, write_caller(&pool, kernel->signature), error);
        kiln_pool_clear(&pool);
    }
    return kernel->shifted ? kiln_program_kernel(kernel->shifted, SHIFTED_NAME, error) : NULL;
}

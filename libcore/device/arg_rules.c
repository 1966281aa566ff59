#include "device/arg_rules.h"

#include "base/error.h"
#include "base/size.h"
#include "device/buffer.h"
#include "device/context.h"
#include "device/program.h"
#include "source/launch_rules.h"

static size_t arg_size(const kiln_arg *arg)
{
    return arg->kind == KILN_ARG_BUFFER ? arg->buffer->size : arg->size;
}

/* NULL when `arg` is of a kind that the parameter takes. */
static const char *wanted_instead(const kiln_parameter *parameter, const kiln_arg *arg)
{
    const kiln_arg_kind kind = arg->kind;
    switch (parameter->kind) {
    case KILN_PARAMETER_GLOBAL:
    case KILN_PARAMETER_CONSTANT:
        if (kind == KILN_ARG_ARRAY)
            return parameter->read_only && arg->destination && !arg->source ? "an input" : NULL;
        return kind == KILN_ARG_BUFFER || kind == KILN_ARG_CL_MEM ? NULL : "an array or a buffer";
    case KILN_PARAMETER_LOCAL: return kind == KILN_ARG_LOCAL ? NULL : "local memory";
    case KILN_PARAMETER_IMAGE: return kind == KILN_ARG_CL_MEM ? NULL : "an image's cl_mem";
    case KILN_PARAMETER_SAMPLER: return kind == KILN_ARG_CL_SAMPLER ? NULL : "a cl_sampler";
    case KILN_PARAMETER_VALUE: break;
    }
    /* A typedef can hide a sampler. */
    return kind == KILN_ARG_VALUE || (kind == KILN_ARG_CL_SAMPLER && !parameter->type.components)
               ? NULL
               : "a value";
}

static bool check_arg(const kiln_kernel *kernel, const kiln_parameter *parameter,
                      const kiln_arg *arg, kiln_error *error)
{
    const char *wanted = wanted_instead(parameter, arg);
    if (wanted)
        return kiln_refuse(error, "%s takes %s for %s.", kernel->signature->summary.signature,
                           wanted, parameter->name);

    const size_t size = arg_size(arg);
    if (parameter->kind == KILN_PARAMETER_VALUE && parameter->type.components &&
        size != kiln_type_size(parameter->type))
        return kiln_refuse(error, "%s takes %zu bytes for %s, not %zu.",
                           kernel->signature->summary.signature, kiln_type_size(parameter->type),
                           parameter->name, size);
    return kiln_check_constant_memory(parameter, kernel->program->context->device, size, error);
}

bool kiln_check_args(const kiln_kernel *kernel, const kiln_arg *args, size_t count,
                     kiln_error *error)
{
    if (count != kernel->signature->parameter_count)
        return kiln_refuse(error, "%s takes %zu argument%s, not %zu.",
                           kernel->signature->summary.signature, kernel->signature->parameter_count,
                           kiln_plural(kernel->signature->parameter_count), count);
    size_t local = 0;
    for (size_t i = 0; i < count; i++) {
        const kiln_arg *arg = &args[i];
        if (arg->kind == KILN_ARG_BUFFER ? !arg->buffer : arg->size == 0)
            return kiln_refuse(error, "Argument %zu of %s is empty.", i,
                               kernel->signature->summary.signature);
        if (arg->kind == KILN_ARG_BUFFER && arg->buffer->context != kernel->program->context)
            return kiln_refuse(error, "Argument %zu of %s is a buffer of another context.", i,
                               kernel->signature->summary.signature);
        if (kernel->signature->described &&
            !check_arg(kernel, &kernel->signature->parameters[i], arg, error))
            return false;
        if (arg->kind == KILN_ARG_LOCAL)
            local = kiln_size_plus(local, arg->size);
    }
    return kiln_check_local_memory(kernel->signature, kernel->program->context->device, local,
                                   error);
}

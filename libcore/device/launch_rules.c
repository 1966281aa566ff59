#include "device/launch_rules.h"

#include "base/error.h"
#include "base/size.h"
#include "device/buffer.h"
#include "device/context.h"
#include "device/program.h"

#include <string.h>

static const kiln_device *device_of(const kiln_kernel *kernel)
{
    return kernel->program->context->device;
}

static size_t largest_divisor(size_t number, size_t at_most)
{
    while (number % at_most != 0)
        at_most--;
    return at_most;
}

void kiln_fit_work_group(const kiln_kernel *kernel, const size_t *global, size_t local[3])
{
    const size_t rank = kiln_shape_rank(local);
    for (size_t d = 0; d < rank; d++)
        local[d] =
            kiln_size_min(local[d], kiln_size_max(device_of(kernel)->largest_work_items[d], 1));
    while (kiln_shape_volume(local) > kiln_size_max(kernel->summary.largest_work_group, 1)) {
        size_t longest = 0;
        for (size_t d = 1; d < rank; d++)
            longest = local[d] >= local[longest] ? d : longest;
        local[longest] =
            rank == 1 ? kiln_size_max(kernel->summary.largest_work_group, 1) : local[longest] / 2;
    }
    for (size_t d = 0; global && d < rank; d++)
        local[d] = largest_divisor(global[d], local[d]);
}

static bool suggest(const kiln_kernel *kernel, const size_t *global, const size_t local[3],
                    kiln_error *error)
{
    size_t fitting[3];
    memcpy(fitting, local, sizeof fitting);
    kiln_fit_work_group(kernel, global, fitting);
    kiln_error_append(error, " A work-group of %s works.", kiln_format_sizes(fitting).text);
    return false;
}

static bool check_declared(const kiln_kernel *kernel, const size_t local[3], kiln_error *error)
{
    const size_t *declared = kernel->summary.required_work_group;
    for (size_t d = 0; d < 3; d++)
        if (kiln_size_max(local[d], 1) != declared[d])
            return kiln_refuse(
                error,
                "%s declares reqd_work_group_size(%s), so its work-group must be that, not %s.",
                kernel->summary.name, kiln_format_sizes(declared).text,
                local[0] ? kiln_format_sizes(local).text : "left to the driver");
    return true;
}

static bool check_limits(const kiln_kernel *kernel, const size_t *global, const size_t local[3],
                         kiln_error *error)
{
    const kiln_device *device = device_of(kernel);
    const bool declared = kernel->summary.required_work_group[0] != 0;
    if (declared && !check_declared(kernel, local, error))
        return false;
    /* NVIDIA reports 256 even for a kernel that was compiled for a larger, declared group. */
    const size_t limit = declared ? device->largest_work_group : kernel->summary.largest_work_group;
    if (kiln_shape_volume(local) > limit) {
        kiln_error_set(
            error, KILN_REFUSED,
            "A work-group of %s is too large: %s allows %s work-items in one on this device.",
            kiln_format_sizes(local).text, kernel->summary.name, kiln_format_count(limit).text);
        return !declared && suggest(kernel, global, local, error);
    }
    for (size_t d = 0; d < 3; d++) {
        if (local[d] <= device->largest_work_items[d])
            continue;
        kiln_error_set(
            error, KILN_REFUSED,
            "A work-group of %s is too long in dimension %zu, where this device allows %zu.",
            kiln_format_sizes(local).text, d, device->largest_work_items[d]);
        return !declared && suggest(kernel, global, local, error);
    }
    return true;
}

bool kiln_check_work_group(const kiln_kernel *kernel, const size_t local[3], kiln_error *error)
{
    return check_limits(kernel, NULL, local, error);
}

static bool check_divides(const kiln_kernel *kernel, const kiln_range *range, kiln_error *error)
{
    size_t rounded[3] = {0};
    for (size_t d = 0; d < kiln_shape_rank(range->local); d++)
        rounded[d] = kiln_size_round_up(range->global[d], range->local[d]);
    if (!range->local[0] || memcmp(rounded, range->global, sizeof rounded) == 0)
        return true;
    kiln_error_set(
        error, KILN_REFUSED,
        "A work-group of %s does not divide the range of %s, and OpenCL needs whole groups. "
        "A range of %s works if the kernel checks its index.",
        kiln_format_sizes(range->local).text, kiln_format_sizes(range->global).text,
        kiln_format_sizes(rounded).text);
    return !kernel->summary.required_work_group[0] &&
           suggest(kernel, range->global, range->local, error);
}

static bool has_gap(const size_t shape[3])
{
    return (!shape[0] && shape[1]) || (!shape[1] && shape[2]);
}

bool kiln_check_range(const kiln_kernel *kernel, const kiln_range *range, kiln_error *error)
{
    const size_t rank = kiln_shape_rank(range->global);
    const size_t local_rank = kiln_shape_rank(range->local);
    if (rank == 0 || has_gap(range->global))
        return kiln_refuse(error, "The range is empty: each dimension needs at least 1 work-item.");
    if (has_gap(range->local))
        return kiln_refuse(error, "The work-group is empty: give every dimension a size, or none.");
    if (local_rank != 0 && local_rank != rank)
        return kiln_refuse(
            error, "The range %s has %zu dimension%s, and so must the work-group, which is %s.",
            kiln_format_sizes(range->global).text, rank, kiln_plural(rank),
            kiln_format_sizes(range->local).text);
    return check_limits(kernel, range->global, range->local, error) &&
           check_divides(kernel, range, error);
}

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
        return kiln_refuse(error, "%s takes %s for %s.", kernel->summary.signature, wanted,
                           parameter->name);

    const size_t size = arg_size(arg);
    if (parameter->kind == KILN_PARAMETER_VALUE && parameter->type.components &&
        size != kiln_type_size(parameter->type))
        return kiln_refuse(error, "%s takes %zu bytes for %s, not %zu.", kernel->summary.signature,
                           kiln_type_size(parameter->type), parameter->name, size);
    const size_t limit = device_of(kernel)->constant_memory;
    if (parameter->kind == KILN_PARAMETER_CONSTANT && size > limit)
        return kiln_refuse(error,
                           "%s needs %s bytes of constant memory, and this device has %s. Make it "
                           "that small, or declare it “global const”.",
                           parameter->name, kiln_format_count(size).text,
                           kiln_format_count(limit).text);
    return true;
}

bool kiln_check_args(const kiln_kernel *kernel, const kiln_arg *args, size_t count,
                     kiln_error *error)
{
    if (count != kernel->parameter_count)
        return kiln_refuse(error, "%s takes %zu argument%s, not %zu.", kernel->summary.signature,
                           kernel->parameter_count, kiln_plural(kernel->parameter_count), count);
    size_t local = kernel->summary.local_memory;
    for (size_t i = 0; i < count; i++) {
        const kiln_arg *arg = &args[i];
        if (arg->kind == KILN_ARG_BUFFER ? !arg->buffer : arg->size == 0)
            return kiln_refuse(error, "Argument %zu of %s is empty.", i, kernel->summary.signature);
        if (arg->kind == KILN_ARG_BUFFER && arg->buffer->context != kernel->program->context)
            return kiln_refuse(error, "Argument %zu of %s is a buffer of another context.", i,
                               kernel->summary.signature);
        if (kernel->described && !check_arg(kernel, &kernel->parameters[i], arg, error))
            return false;
        if (arg->kind == KILN_ARG_LOCAL)
            local = kiln_size_plus(local, arg->size);
    }
    const size_t limit = device_of(kernel)->local_memory;
    if (local > limit)
        return kiln_refuse(
            error,
            "%s needs %s bytes of local memory for each work-group, and this device "
            "has %s. Shrink its local arrays to that, or keep the data in global memory.",
            kernel->summary.name, kiln_format_count(local).text, kiln_format_count(limit).text);
    return true;
}

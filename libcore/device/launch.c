#include "device/launch.h"

#include "base/size.h"
#include "device/arg_rules.h"
#include "device/buffer.h"
#include "device/cl.h"
#include "device/context.h"
#include "device/program.h"
#include "source/launch_rules.h"

#include <stdlib.h>

kiln_arg kiln_arg_value(const void *value, size_t size)
{
    return (kiln_arg){.kind = KILN_ARG_VALUE, .size = size, .source = value};
}

kiln_arg kiln_arg_in(const void *array, size_t size)
{
    return (kiln_arg){.kind = KILN_ARG_ARRAY, .size = size, .source = array};
}

kiln_arg kiln_arg_out(void *array, size_t size)
{
    return (kiln_arg){.kind = KILN_ARG_ARRAY, .size = size, .destination = array};
}

kiln_arg kiln_arg_in_out(void *array, size_t size)
{
    return (kiln_arg){.kind = KILN_ARG_ARRAY, .size = size, .source = array, .destination = array};
}

kiln_arg kiln_arg_buffer(kiln_buffer *buffer)
{
    return (kiln_arg){.kind = KILN_ARG_BUFFER, .buffer = buffer};
}

kiln_arg kiln_arg_local(size_t size)
{
    return (kiln_arg){.kind = KILN_ARG_LOCAL, .size = size};
}

kiln_arg kiln_arg_cl_mem(cl_mem memory)
{
    return (kiln_arg){.kind = KILN_ARG_CL_MEM, .size = sizeof(cl_mem), .handle = memory};
}

kiln_arg kiln_arg_cl_sampler(cl_sampler sampler)
{
    return (kiln_arg){.kind = KILN_ARG_CL_SAMPLER, .size = sizeof(cl_sampler), .handle = sampler};
}

static cl_int set_arg(cl_kernel kernel, cl_uint index, const kiln_arg *arg)
{
    if (arg->buffer)
        return clSetKernelArg(kernel, index, sizeof(cl_mem), &arg->buffer->memory);
    const bool is_handle = arg->kind == KILN_ARG_CL_MEM || arg->kind == KILN_ARG_CL_SAMPLER;
    return clSetKernelArg(kernel, index, arg->size, is_handle ? &arg->handle : arg->source);
}

typedef struct {
    kiln_kernel *kernel;
    const kiln_range *range;
} launch;

static bool enqueue(const kiln_arg *args, void *user_data, kiln_error *error)
{
    const kiln_kernel *kernel = ((const launch *)user_data)->kernel;
    const kiln_range *range = ((const launch *)user_data)->range;
    for (cl_uint i = 0; i < kernel->signature->parameter_count; i++) {
        if (!kiln_cl_ok(set_arg(kernel->handle, i, &args[i]), "set an argument", error)) {
            kiln_error_append(error, " It is argument %u of %s.", i,
                              kernel->signature->summary.signature);
            return false;
        }
    }
    kiln_context *context = kernel->program->context;
    const bool shifted = range->offset[0] || range->offset[1] || range->offset[2];
    const cl_int code = clEnqueueNDRangeKernel(
        context->cl_queue, kernel->handle, (cl_uint)kiln_shape_rank(range->global),
        shifted ? range->offset : NULL, range->global, range->local[0] ? range->local : NULL, 0,
        NULL, kiln_command_begin(context, KILN_COMMAND_KERNEL));
    return kiln_command_end(context, code, "launch the kernel", error);
}

static bool stage(kiln_context *context, kiln_arg *array, size_t index, kiln_error *error)
{
    if (!array->source && !array->destination)
        return kiln_refuse(error, "Argument %zu is a null pointer.", index);
    return (array->buffer = kiln_buffer_new(context, array->size, error)) &&
           (!array->source ||
            kiln_buffer_write(array->buffer, 0, array->size, array->source, KILN_BLOCKING, error));
}

bool kiln_with_buffers(kiln_context *context, const kiln_arg *args, size_t count,
                       kiln_buffers_fn use, void *user_data, kiln_error *error)
{
    size_t first_array = 0;
    while (first_array < count && args[first_array].kind != KILN_ARG_ARRAY)
        first_array++;
    if (first_array == count)
        return use(args, user_data, error);

    kiln_arg *staged = calloc(count, sizeof *staged);
    if (!staged)
        return kiln_fail_memory(error);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        kiln_arg *arg = &staged[i];
        *arg = args[i];
        if (arg->kind == KILN_ARG_ARRAY)
            ok = stage(context, arg, i, error);
    }
    ok = ok && use(staged, user_data, error);
    for (size_t i = 0; i < count; i++) {
        const kiln_arg *arg = &staged[i];
        if (ok && arg->destination)
            ok =
                kiln_buffer_read(arg->buffer, 0, arg->size, arg->destination, KILN_BLOCKING, error);
        if (arg->kind == KILN_ARG_ARRAY)
            kiln_buffer_free(arg->buffer);
    }
    free(staged);
    return ok;
}

bool kiln_launch(kiln_kernel *kernel, const kiln_arg *args, size_t arg_count,
                 const kiln_range *range, kiln_error *error)
{
    return kiln_check_args(kernel, args, arg_count, error) &&
           kiln_check_range(kernel->signature, kernel->program->context->device, range, error) &&
           kiln_with_buffers(kernel->program->context, args, arg_count, enqueue,
                             &(launch){kernel, range}, error);
}

bool kiln_launch_untimed(kiln_kernel *kernel, kiln_error *error)
{
    const size_t one = 1;
    clSetKernelArg(kernel->handle, 0, sizeof(cl_int), &(cl_int){0});
    return kiln_cl_ok(clEnqueueNDRangeKernel(kernel->program->context->cl_queue, kernel->handle, 1,
                                             NULL, &one, NULL, 0, NULL, NULL),
                      "launch a kernel", error);
}

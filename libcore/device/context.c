#include "device/context.h"

#include "base/host.h"
#include "device/cl.h"
#include "device/discovery.h"

#include <stdlib.h>

static kiln_command *command_at(kiln_context *context, size_t position)
{
    return &context->commands[(context->oldest_command + position) % KILN_QUEUE_DEPTH];
}

static void record(kiln_context *context, kiln_command_kind kind, uint64_t start, uint64_t end)
{
    kiln_profile *profile = &context->profile;
    if (kind == KILN_COMMAND_UPLOAD) {
        profile->upload += end - start;
    } else if (kind == KILN_COMMAND_DOWNLOAD) {
        profile->download += end - start;
    } else if (kind == KILN_COMMAND_KERNEL) {
        if (context->first_kernel_start == 0)
            context->first_kernel_start = start;
        profile->kernel += end - start;
        profile->kernel_span = end - context->first_kernel_start;
        if (context->observer)
            context->observer(start, end, context->observer_data);
    }
}

static bool read_timestamps(cl_event event, cl_ulong *start, cl_ulong *end)
{
    return clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof *start, start, NULL) ==
               CL_SUCCESS &&
           clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_END, sizeof *end, end, NULL) ==
               CL_SUCCESS &&
           *end >= *start;
}

static cl_int retire_oldest(kiln_context *context)
{
    const kiln_command command = *command_at(context, 0);
    context->oldest_command = (context->oldest_command + 1) % KILN_QUEUE_DEPTH;
    context->command_count--;
    const cl_int code = clWaitForEvents(1, &command.event);
    cl_ulong start = 0;
    cl_ulong end = 0;
    if (context->profile.host_clock)
        record(context, command.kind, command.host_start, kiln_clock_ns());
    else if (code == CL_SUCCESS && read_timestamps(command.event, &start, &end))
        record(context, command.kind, start, end);
    clReleaseEvent(command.event);
    return code;
}

static bool retire_down_to(kiln_context *context, size_t count, kiln_error *error)
{
    cl_int first_failure = CL_SUCCESS;
    /* After a failure the caller may free its memory, so no command may be left to use that. */
    while (context->command_count > (first_failure == CL_SUCCESS ? count : 0)) {
        const cl_int code = retire_oldest(context);
        if (first_failure == CL_SUCCESS)
            first_failure = code;
    }
    return kiln_cl_ok(first_failure, "finish the work on the device", error);
}

cl_event *kiln_command_begin(kiln_context *context, kiln_command_kind kind)
{
    if (context->untimed)
        return NULL;
    kiln_command *command = command_at(context, context->command_count);
    *command = (kiln_command){.kind = kind,
                              .host_start = context->profile.host_clock ? kiln_clock_ns() : 0};
    return &command->event;
}

bool kiln_command_end(kiln_context *context, int code, const char *action, kiln_error *error)
{
    if (!kiln_cl_ok(code, action, error))
        return false;
    if (context->untimed)
        return true;
    context->command_count++;
    if (context->profile.host_clock) /* the host can time only one command at a time */
        return retire_down_to(context, 0, error);
    return context->command_count < KILN_QUEUE_DEPTH ||
           retire_down_to(context, KILN_QUEUE_DEPTH / 2, error);
}

/* A profiled queue is slower even for commands that have no event, so each way has its own. */
bool kiln_context_set_timing(kiln_context *context, bool timing, kiln_error *error)
{
    if (context->untimed != timing)
        return true;
    cl_int code = clFinish(context->cl_queue);
    if (code == CL_SUCCESS && !context->other_queue)
        context->other_queue =
            clCreateCommandQueue(context->cl_context, context->cl_device, 0, &code);
    if (!kiln_cl_ok(code, "change to another queue", error))
        return false;
    cl_command_queue previous = context->cl_queue;
    context->cl_queue = context->other_queue;
    context->other_queue = previous;
    context->untimed = !timing;
    return true;
}

bool kiln_context_finish(kiln_context *context, kiln_profile *profile, kiln_error *error)
{
    /* One wait is cheaper than one for each command, which only an observer needs. It also covers
     * what the caller queued through the raw handle. */
    const bool observed = !context->observer || retire_down_to(context, 0, error);
    const cl_int code = clFinish(context->cl_queue);
    const bool ok = observed && retire_down_to(context, 0, error) &&
                    kiln_cl_ok(code, "finish the work on the device", error);
    if (profile)
        *profile = context->profile;
    context->profile = (kiln_profile){.host_clock = context->profile.host_clock};
    context->first_kernel_start = 0;
    return ok;
}

/* rusticl answers 0, 1, 2 and 3 for every command. A real clock has moved on by the second one. */
static bool has_real_timestamps(const kiln_context *context)
{
    const cl_int word = 0;
    cl_mem memory = clCreateBuffer(context->cl_context, CL_MEM_READ_WRITE, sizeof word, NULL, NULL);
    cl_ulong starts[2] = {0};
    for (size_t i = 0; memory && i < 2; i++) {
        cl_event event = NULL;
        cl_ulong end = 0;
        if (clEnqueueWriteBuffer(context->cl_queue, memory, CL_TRUE, 0, sizeof word, &word, 0, NULL,
                                 &event) != CL_SUCCESS)
            break;
        if (clWaitForEvents(1, &event) != CL_SUCCESS || !read_timestamps(event, &starts[i], &end))
            starts[i] = 0;
        clReleaseEvent(event);
    }
    if (memory)
        clReleaseMemObject(memory);
    return starts[0] > 0 && starts[1] > starts[0];
}

static bool connect(kiln_context *context, const char *choice, kiln_error *error)
{
    if (!(context->devices = kiln_device_list_new(error)) ||
        !(context->device = kiln_device_list_choose(context->devices, choice, error)))
        return false;
    context->abilities = kiln_device_list_abilities(context->devices, context->device);
    context->cl_device = kiln_device_list_handle(context->devices, context->device);
    cl_platform_id platform = NULL;
    cl_int code = clGetDeviceInfo(context->cl_device, CL_DEVICE_PLATFORM, sizeof(cl_platform_id),
                                  &platform, NULL);
    const cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                                (cl_context_properties)platform, 0};
    if (code == CL_SUCCESS)
        context->cl_context =
            clCreateContext(properties, 1, &context->cl_device, NULL, NULL, &code);
    if (code == CL_SUCCESS)
        context->cl_queue = clCreateCommandQueue(context->cl_context, context->cl_device,
                                                 CL_QUEUE_PROFILING_ENABLE, &code);
    if (!kiln_cl_ok(code, "open the device", error))
        return false;
    context->profile.host_clock = !has_real_timestamps(context);
    return true;
}

kiln_context *kiln_context_open(const char *choice, kiln_error *error)
{
    kiln_context *context = calloc(1, sizeof *context);
    if (!context) {
        (void)kiln_fail_memory(error);
        return NULL;
    }
    context->references = 1;
    if (connect(context, choice, error))
        return context;
    kiln_context_unref(context);
    return NULL;
}

kiln_context *kiln_context_ref(kiln_context *context)
{
    context->references++;
    return context;
}

void kiln_context_unref(kiln_context *context)
{
    if (--context->references > 0)
        return;
    if (context->cl_queue) {
        kiln_context_finish(context, NULL, NULL);
        clReleaseCommandQueue(context->cl_queue);
    }
    if (context->other_queue)
        clReleaseCommandQueue(context->other_queue);
    if (context->cl_context)
        clReleaseContext(context->cl_context);
    kiln_device_list_free(context->devices);
    free(context);
}

void kiln_context_free(kiln_context *context)
{
    if (!context)
        return;
    for (size_t i = 0; i < KILN_CACHED_PROGRAMS; i++) { /* they would keep the context alive */
        kiln_program_free(context->programs[i]);
        context->programs[i] = NULL;
    }
    kiln_context_unref(context);
}

const kiln_device *kiln_context_device(const kiln_context *context)
{
    return context->device;
}

cl_device_id kiln_context_cl_device(const kiln_context *context)
{
    return context->cl_device;
}

cl_context kiln_context_cl_context(const kiln_context *context)
{
    return context->cl_context;
}

cl_command_queue kiln_context_cl_queue(const kiln_context *context)
{
    return context->cl_queue;
}

#include "workbench/layer/queues.h"

#include "workbench/layer/books.h"
#include "workbench/layer/commands.h"
#include "workbench/layer/objects.h"

#include <string.h>

enum {
    MOST_PROPERTIES = 32
};

typedef struct {
    uint32_t lane;
    bool hides_profiling;
    size_t property_count; /* as the program gave them, with the last zero */
    cl_queue_properties properties[MOST_PROPERTIES];
} queue_record;

static cl_command_queue add(cl_command_queue queue, queue_record record)
{
    static _Atomic uint32_t lanes;
    queue_record *added = kiln_object_add(KILN_OBJECT_QUEUE, queue, sizeof record, NULL);
    record.lane = ++lanes;
    if (added)
        *added = record;
    return queue;
}

uint32_t kiln_queue_lane(cl_command_queue queue)
{
    const queue_record *record = kiln_object_find(KILN_OBJECT_QUEUE, queue);
    return record ? record->lane : 1;
}

cl_command_queue clCreateCommandQueue(cl_context context, cl_device_id device,
                                      cl_command_queue_properties properties, cl_int *errcode_ret)
{
    cl_int code = CL_SUCCESS;
    cl_command_queue queue =
        NEXT(clCreateCommandQueue)(context, device, properties | CL_QUEUE_PROFILING_ENABLE, &code);
    kiln_books_return(__func__, code, errcode_ret);
    return add(queue, (queue_record){.hides_profiling = !(properties & CL_QUEUE_PROFILING_ENABLE)});
}

cl_command_queue clCreateCommandQueueWithProperties(cl_context context, cl_device_id device,
                                                    const cl_queue_properties *properties,
                                                    cl_int *errcode_ret)
{
    cl_queue_properties changed[MOST_PROPERTIES + 2] = {CL_QUEUE_PROPERTIES};
    size_t count = 0;
    for (size_t at = 2; properties && properties[count] && count + 2 < MOST_PROPERTIES;
         count += 2) {
        const size_t place = properties[count] == CL_QUEUE_PROPERTIES ? 0 : at;
        memcpy(changed + place, properties + count, 2 * sizeof *properties);
        at += place ? 2 : 0;
    }
    queue_record record = {.hides_profiling =
                               !(changed[1] & (CL_QUEUE_PROFILING_ENABLE | CL_QUEUE_ON_DEVICE)) &&
                               !(properties && properties[count]),
                           .property_count = properties ? count + 1 : 0};
    if (properties)
        memcpy(record.properties, properties, count * sizeof *properties);
    changed[1] |= CL_QUEUE_PROFILING_ENABLE;
    cl_int code = CL_SUCCESS;
    cl_command_queue queue = NEXT(clCreateCommandQueueWithProperties)(
        context, device, record.hides_profiling ? changed : properties, &code);
    kiln_books_return(__func__, code, errcode_ret);
    return add(queue, record);
}

static cl_int answer_properties(const queue_record *record, size_t room, void *value, size_t *size)
{
    const size_t bytes = record->property_count * sizeof *record->properties;
    if (value && room < bytes)
        return CL_INVALID_VALUE;
    if (value)
        memcpy(value, record->properties, bytes);
    if (size)
        *size = bytes;
    return CL_SUCCESS;
}

cl_int clGetCommandQueueInfo(cl_command_queue command_queue, cl_command_queue_info param_name,
                             size_t param_value_size, void *param_value,
                             size_t *param_value_size_ret)
{
    const queue_record *record = kiln_object_find(KILN_OBJECT_QUEUE, command_queue);
    const bool hides = record && record->hides_profiling;
    const cl_int code =
        hides && param_name == CL_QUEUE_PROPERTIES_ARRAY
            ? answer_properties(record, param_value_size, param_value, param_value_size_ret)
            : NEXT(clGetCommandQueueInfo)(command_queue, param_name, param_value_size, param_value,
                                          param_value_size_ret);
    if (hides && code == CL_SUCCESS && param_name == CL_QUEUE_PROPERTIES && param_value)
        *(cl_command_queue_properties *)param_value &= ~(cl_bitfield)CL_QUEUE_PROFILING_ENABLE;
    return kiln_books_check(__func__, code);
}

static void release_launch(void *launch)
{
    NEXT(clReleaseEvent)(*(cl_event *)launch);
}

void kiln_event_stands_for(cl_event marker, cl_event launch)
{
    cl_event *record = kiln_object_add(KILN_OBJECT_EVENT, marker, sizeof launch, release_launch);
    if (record)
        NEXT(clRetainEvent)(*record = launch);
}

static cl_event meant_by(cl_event event)
{
    const cl_event *launch = kiln_object_find(KILN_OBJECT_EVENT, event);
    return launch ? *launch : event;
}

cl_int clGetEventInfo(cl_event event, cl_event_info param_name, size_t param_value_size,
                      void *param_value, size_t *param_value_size_ret)
{
    const cl_int code =
        NEXT(clGetEventInfo)(param_name == CL_EVENT_COMMAND_TYPE ? meant_by(event) : event,
                             param_name, param_value_size, param_value, param_value_size_ret);
    kiln_commands_collect(KILN_IN_PASSING);
    return kiln_books_check(__func__, code);
}

cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info param_name,
                               size_t param_value_size, void *param_value,
                               size_t *param_value_size_ret)
{
    cl_command_queue queue = NULL;
    NEXT(clGetEventInfo)(event, CL_EVENT_COMMAND_QUEUE, sizeof queue, &queue, NULL);
    const queue_record *record = kiln_object_find(KILN_OBJECT_QUEUE, queue);
    return kiln_books_check(
        __func__, record && record->hides_profiling
                      ? CL_PROFILING_INFO_NOT_AVAILABLE
                      : NEXT(clGetEventProfilingInfo)(meant_by(event), param_name, param_value_size,
                                                      param_value, param_value_size_ret));
}

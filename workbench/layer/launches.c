/* Launching a kernel. */
#include "workbench/layer/books.h"
#include "workbench/layer/commands.h"
#include "workbench/layer/queues.h"
#include "workbench/layer/saving.h"

#include <string.h>

static kiln_launch_choice describe(size_t kernel, cl_uint rank, const size_t *offset,
                                   const size_t *global, const size_t *local)
{
    kiln_launch_choice launch = {.kernel = kernel};
    for (cl_uint d = 0; d < rank && d < 3; d++) {
        launch.global[d] = global ? global[d] : 0;
        launch.is_empty |= launch.global[d] == 0;
        launch.local[d] = local ? local[d] : 0;
        launch.offset[d] = offset ? offset[d] : 0;
    }
    return launch;
}

static void follow(kiln_watched_command *command, kiln_saving *saving, cl_int code)
{
    cl_event last = kiln_saving_follow(saving, code == CL_SUCCESS ? command->event : NULL);
    if (code != CL_SUCCESS) { /* its files stay mapped, for the reads that are under way */
        NEXT(clReleaseEvent)(last);
        return;
    }
    command->last = last;
    command->saving = saving;
    if (command->wanted && last != command->event)
        kiln_event_stands_for(last, command->event);
}

cl_int clEnqueueNDRangeKernel(cl_command_queue command_queue, cl_kernel kernel, cl_uint work_dim,
                              const size_t *global_work_offset, const size_t *global_work_size,
                              const size_t *local_work_size, cl_uint num_events_in_wait_list,
                              const cl_event *event_wait_list, cl_event *event)
{
    const kiln_kernel_record *record = kiln_kernel_find(kernel);
    kiln_launch_choice launch = describe(record ? record->entry : KILN_NO_KERNEL, work_dim,
                                         global_work_offset, global_work_size, local_work_size);
    kiln_choice_count(&launch);
    if (launch.weight == 0) {
        const cl_int code = NEXT(clEnqueueNDRangeKernel)(
            command_queue, kernel, work_dim, global_work_offset, global_work_size, local_work_size,
            num_events_in_wait_list, event_wait_list, event);
        if (code != CL_SUCCESS)
            kiln_choice_withdraw(&launch);
        return kiln_books_check_kernel(__func__, launch.kernel, code);
    }
    cl_event ready = NULL;
    kiln_saving *saving = launch.is_shot
                              ? kiln_saving_start(command_queue, record, &launch,
                                                  num_events_in_wait_list, event_wait_list, &ready)
                              : NULL;
    kiln_watched_command command = {KILN_ACTIVITY_LAUNCH,    __func__,     command_queue,    event,
                                    .kernel = launch.kernel, launch.shape, launch.weight - 1};
    const cl_int code = NEXT(clEnqueueNDRangeKernel)(
        command_queue, kernel, work_dim, global_work_offset, global_work_size, local_work_size,
        saving ? 1 : num_events_in_wait_list, saving ? &ready : event_wait_list,
        kiln_command_open(&command));
    if (saving)
        follow(&command, saving, code);
    if (code != CL_SUCCESS)
        kiln_choice_withdraw(&launch);
    return kiln_command_close(&command, code, false);
}

cl_int clEnqueueTask(cl_command_queue command_queue, cl_kernel kernel,
                     cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                     cl_event *event)
{
    const size_t one = 1;
    return clEnqueueNDRangeKernel(command_queue, kernel, 1, NULL, &one, &one,
                                  num_events_in_wait_list, event_wait_list, event);
}

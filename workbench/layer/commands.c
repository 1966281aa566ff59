#include "workbench/layer/commands.h"

#include "workbench/layer/books.h"
#include "workbench/layer/queues.h"
#include "workbench/layer/saving.h"

#include <stdlib.h>
#include <unistd.h>

typedef struct pending {
    struct pending *next;
    kiln_watched_command command;
    uint32_t lane;
} pending;

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pending *first;
static pending **end = &first;
static _Atomic size_t count;
static pid_t owner;

static void push(pending *item)
{
    item->next = NULL;
    pthread_mutex_lock(&lock);
    *end = item;
    end = &item->next;
    count++;
    pthread_mutex_unlock(&lock);
}

static pending *pop(void)
{
    pthread_mutex_lock(&lock);
    pending *item = first;
    if (item && !(first = item->next))
        end = &first;
    count -= item != NULL;
    pthread_mutex_unlock(&lock);
    return item;
}

static cl_int status_of(cl_event event)
{
    cl_int status = CL_COMPLETE;
    NEXT(clGetEventInfo)(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status, &status, NULL);
    return status;
}

static bool read_clock(cl_event event, cl_profiling_info moment, cl_ulong *ns)
{
    return NEXT(clGetEventProfilingInfo)(event, moment, sizeof *ns, ns, NULL) == CL_SUCCESS;
}

/* The device's clock has another zero, and the two meet where the command was queued. */
static void enter(const pending *item)
{
    const kiln_watched_command *command = &item->command;
    cl_ulong queued = 0, start = 0, stop = 0;
    const bool is_timed = read_clock(command->event, CL_PROFILING_COMMAND_QUEUED, &queued) &&
                          read_clock(command->event, CL_PROFILING_COMMAND_START, &start) &&
                          read_clock(command->event, CL_PROFILING_COMMAND_END, &stop) &&
                          stop >= start;
    kiln_books_span((kiln_ledger_span){command->activity, (uint32_t)command->kernel,
                                       .lane = item->lane,
                                       command->queued_ns + (start > queued ? start - queued : 0),
                                       is_timed ? stop - start : 0, command->bytes},
                    command->shape, is_timed ? 1 + command->others : 0);
}

/* False while it is under way. */
static bool settle(pending *item)
{
    const kiln_watched_command *command = &item->command;
    const cl_int last = status_of(command->last ? command->last : command->event);
    if (last > CL_COMPLETE)
        return false;
    const cl_int status = command->last ? status_of(command->event) : last;
    if (status == CL_COMPLETE)
        enter(item);
    else if (status < 0)
        kiln_books_check_kernel(
            command->call,
            command->activity == KILN_ACTIVITY_LAUNCH ? command->kernel : KILN_NO_KERNEL, status);
    if (command->last)
        NEXT(clReleaseEvent)(command->last);
    if (command->saving && last == CL_COMPLETE)
        kiln_saving_free(command->saving);
    else if (command->saving)
        kiln_saving_abandon(command->saving);
    NEXT(clReleaseEvent)(command->event);
    free(item);
    return true;
}

/* One that is held up goes to the back, so that it hides no others. */
void kiln_commands_collect(kiln_thoroughness thoroughness)
{
    size_t unfinished = 0;
    pending *item = NULL;
    for (size_t left = count; left > 0 && unfinished < (size_t)thoroughness && (item = pop());
         left--) {
        if (settle(item))
            continue;
        push(item);
        unfinished++;
    }
}

static void collect_at_exit(void)
{
    if (getpid() == owner) /* a forked child has the list, but not the driver's threads */
        kiln_commands_collect(KILN_AT_EXIT);
}

/* This late, it runs before the driver's own handlers. */
static void watch_exit(void)
{
    owner = getpid();
    (void)atexit(collect_at_exit);
}

cl_event *kiln_command_open(kiln_watched_command *command)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, watch_exit);
    command->queued_ns = kiln_now();
    return &command->event;
}

cl_int kiln_command_close(kiln_watched_command *command, cl_int code, bool has_waited)
{
    const size_t kernel =
        command->activity == KILN_ACTIVITY_LAUNCH ? command->kernel : KILN_NO_KERNEL;
    if (kiln_books_check_kernel(command->call, kernel, code) != CL_SUCCESS)
        return code;
    if (command->wanted)
        NEXT(clRetainEvent)(*command->wanted = command->last ? command->last : command->event);
    if (!has_waited)
        kiln_commands_collect(KILN_IN_PASSING);
    pending *item = malloc(sizeof *item);
    if (item) {
        *item = (pending){.command = *command, .lane = kiln_queue_lane(command->queue)};
        push(item);
    }
    if (has_waited)
        kiln_commands_collect(KILN_AFTER_WAITING);
    return code;
}

cl_int clFinish(cl_command_queue command_queue)
{
    const cl_int code = NEXT(clFinish)(command_queue);
    kiln_commands_collect(KILN_AFTER_WAITING);
    return kiln_books_check(__func__, code);
}

cl_int clWaitForEvents(cl_uint num_events, const cl_event *event_list)
{
    const cl_int code = NEXT(clWaitForEvents)(num_events, event_list);
    kiln_commands_collect(KILN_AFTER_WAITING);
    return kiln_books_check(__func__, code);
}

/* Retaining and releasing. */
#include "workbench/layer/books.h"
#include "workbench/layer/commands.h"
#include "workbench/layer/objects.h"

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name) */
#define RETAINS(name, type, kind)                                                                  \
    cl_int name(type handle)                                                                       \
    {                                                                                              \
        kiln_object_retain(kind, handle);                                                          \
        return kiln_books_check(__func__, NEXT(name)(handle));                                     \
    }
#define RELEASES(name, type, kind)                                                                 \
    cl_int name(type handle)                                                                       \
    {                                                                                              \
        kiln_object_release(kind, handle);                                                         \
        return kiln_books_check(__func__, NEXT(name)(handle));                                     \
    }

RETAINS(clRetainCommandQueue, cl_command_queue, KILN_OBJECT_QUEUE)
RETAINS(clRetainMemObject, cl_mem, KILN_OBJECT_MEMORY)
RETAINS(clRetainSampler, cl_sampler, KILN_OBJECT_SAMPLER)
RETAINS(clRetainProgram, cl_program, KILN_OBJECT_PROGRAM)
RETAINS(clRetainKernel, cl_kernel, KILN_OBJECT_KERNEL)
RETAINS(clRetainEvent, cl_event, KILN_OBJECT_EVENT)
RELEASES(clReleaseMemObject, cl_mem, KILN_OBJECT_MEMORY)
RELEASES(clReleaseSampler, cl_sampler, KILN_OBJECT_SAMPLER)
RELEASES(clReleaseProgram, cl_program, KILN_OBJECT_PROGRAM)
RELEASES(clReleaseKernel, cl_kernel, KILN_OBJECT_KERNEL)
RELEASES(clReleaseEvent, cl_event, KILN_OBJECT_EVENT)
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */

cl_int clReleaseCommandQueue(cl_command_queue command_queue)
{
    kiln_commands_collect(KILN_AFTER_WAITING);
    kiln_object_release(KILN_OBJECT_QUEUE, command_queue);
    return kiln_books_check(__func__, NEXT(clReleaseCommandQueue)(command_queue));
}

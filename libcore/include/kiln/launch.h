/* Launching a kernel, with its arguments in one table. Nothing here needs freeing. A launch uses
 * the kernel's context, which is for one thread at a time.
 *
 *     const kiln_arg args[] = {kiln_arg_value(&a, sizeof a), kiln_arg_in(x, sizeof x),
 *                              kiln_arg_in_out(y, sizeof y)};
 *     const kiln_range range = {.global = {10}};
 *     kiln_launch(saxpy, args, 3, &range, &error);
 */
#ifndef KILN_LAUNCH_H
#define KILN_LAUNCH_H

#include <kiln/buffer.h>
#include <kiln/program.h>

#ifdef __cplusplus
extern "C" {
#endif

/* Unused dimensions are 0. A `local` of all zeros leaves the work-group size to the driver. */
typedef struct kiln_range {
    size_t global[3];
    size_t local[3];
    size_t offset[3];
} kiln_range;

typedef enum kiln_arg_kind {
    KILN_ARG_VALUE,
    KILN_ARG_ARRAY,
    KILN_ARG_BUFFER,
    KILN_ARG_LOCAL,
    KILN_ARG_CL_MEM,
    KILN_ARG_CL_SAMPLER,
} kiln_arg_kind;

/* Make one with the functions below: its fields and their kinds are private. It borrows what it
 * points to until the launch call returns. Sizes are bytes. */
typedef struct kiln_arg {
    kiln_arg_kind kind;
    size_t size;
    const void *source;
    void *destination;
    kiln_buffer *buffer;
    void *handle;
} kiln_arg;

/* Passed by value: a scalar, a vector or a struct. */
kiln_arg kiln_arg_value(const void *value, size_t size);
/* Your array: uploaded before the launch, downloaded after it, or both. All of an output is
 * overwritten, with garbage where the kernel wrote nothing: to keep that part, pass it in and out.
 */
kiln_arg kiln_arg_in(const void *array, size_t size);
kiln_arg kiln_arg_out(void *array, size_t size);
kiln_arg kiln_arg_in_out(void *array, size_t size);
/* An array that stays on the device, in the kernel's context. */
kiln_arg kiln_arg_buffer(kiln_buffer *buffer);
/* Local memory for each work-group. */
kiln_arg kiln_arg_local(size_t size);
/* Your own cl_mem, such as an image, or cl_sampler, made in the kernel's cl_context. */
struct _cl_sampler;
kiln_arg kiln_arg_cl_mem(struct _cl_mem *memory);
kiln_arg kiln_arg_cl_sampler(struct _cl_sampler *sampler);

/* Checks the table and the range against the kernel and the device, then launches. When the table
 * holds arrays of yours, it returns once they are downloaded. Otherwise it only queues the launch.
 * Either way kiln_context_finish() gives the times. It cannot know what a kernel will index: that
 * the arrays are long enough is up to you. */
bool kiln_launch(kiln_kernel *kernel, const kiln_arg *args, size_t arg_count,
                 const kiln_range *range, kiln_error *error);

#ifdef __cplusplus
}
#endif

#endif

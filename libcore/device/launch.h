/* Lending the caller's arrays to the device. */
#pragma once

#include <kiln/launch.h>

typedef bool (*kiln_buffers_fn)(const kiln_arg *args, void *user_data, kiln_error *error);

/* Calls `use` with a table in which each array has a buffer, uploaded before and downloaded after.
 */
bool kiln_with_buffers(kiln_context *context, const kiln_arg *args, size_t count,
                       kiln_buffers_fn use, void *user_data, kiln_error *error);

/* Queues one work-item of a kernel that takes one int, outside the profile. */
bool kiln_launch_untimed(kiln_kernel *kernel, kiln_error *error);

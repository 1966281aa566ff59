/* Arrays that stay on the device between launches, and three ways to reach them: copy from any
 * memory, copy from pinned memory, or map. Sizes and offsets are bytes, and a part past the end is
 * refused. Buffers and pinned memory are the caller's to free, and are for one thread at a time,
 * along with their context. */
#ifndef KILN_BUFFER_H
#define KILN_BUFFER_H

#include <kiln/context.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct kiln_buffer kiln_buffer;

typedef enum kiln_wait {
    KILN_BLOCKING,     /* done on return */
    KILN_NON_BLOCKING, /* queued: leave the host memory alone until kiln_context_finish() */
} kiln_wait;

typedef enum kiln_access {
    KILN_ACCESS_READ,
    KILN_ACCESS_OVERWRITE, /* the old contents are not fetched */
    KILN_ACCESS_READ_WRITE,
} kiln_access;

/* Its contents are unset. */
kiln_buffer *kiln_buffer_new(kiln_context *context, size_t size, kiln_error *error);
void kiln_buffer_free(kiln_buffer *buffer);

bool kiln_buffer_write(kiln_buffer *buffer, size_t offset, size_t size, const void *data,
                       kiln_wait wait, kiln_error *error);
bool kiln_buffer_read(kiln_buffer *buffer, size_t offset, size_t size, void *data, kiln_wait wait,
                      kiln_error *error);

/* Shows part of the buffer in host memory, without a copy where the device shares the host's.
 * Unmap it before a kernel uses the buffer, and before freeing it. */
void *kiln_buffer_map(kiln_buffer *buffer, size_t offset, size_t size, kiln_access access,
                      kiln_wait wait, kiln_error *error);
bool kiln_buffer_unmap(kiln_buffer *buffer, void *mapped, kiln_error *error);

/* The cl_mem, borrowed. */
struct _cl_mem *kiln_buffer_cl_mem(const kiln_buffer *buffer);

/* Page-locked host memory, which a GPU reads and writes several times faster than malloc()'s. */
typedef struct kiln_pinned kiln_pinned;

kiln_pinned *kiln_pinned_new(kiln_context *context, size_t size, kiln_error *error);
void kiln_pinned_free(kiln_pinned *pinned);
/* Valid until `pinned` is freed. */
void *kiln_pinned_data(const kiln_pinned *pinned);

#ifdef __cplusplus
}
#endif

#endif

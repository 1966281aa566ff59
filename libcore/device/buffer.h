#pragma once

#include <kiln/buffer.h>

struct kiln_buffer {
    kiln_context *context;
    struct _cl_mem *memory;
    size_t size;
    void *pages;            /* its bytes, where they are in pages of ours; else NULL */
    kiln_access mapped_for; /* of the latest map */
};

/* A buffer that is part of another. `offset` is a multiple of KILN_BUFFER_ALIGNMENT. */
kiln_buffer *kiln_buffer_new_view(kiln_buffer *whole, size_t offset, size_t size,
                                  kiln_error *error);

/* Above every device's CL_DEVICE_MEM_BASE_ADDR_ALIGN. */
#define KILN_BUFFER_ALIGNMENT ((size_t)4096)

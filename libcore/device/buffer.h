#pragma once

#include <kiln/buffer.h>

struct kiln_buffer {
    kiln_context *context;
    struct _cl_mem *memory;
    size_t size;
    void *pages;            /* its bytes, where they are in pages of ours; else NULL */
    kiln_access mapped_for; /* of the latest map */
};

/* A buffer that is part of another. `offset` is a multiple of kiln_view_alignment(). */
kiln_buffer *kiln_buffer_new_view(kiln_buffer *whole, size_t offset, size_t size,
                                  kiln_error *error);

/* In bytes. */
size_t kiln_view_alignment(const kiln_context *context);

/* Above every device's. */
#define KILN_BUFFER_ALIGNMENT ((size_t)4096)

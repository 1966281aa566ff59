/* What the layer knows of the program's handles. A record lasts as long as the program holds the
 * object, so whoever was passed the handle may use the record without a lock. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef enum {
    KILN_OBJECT_QUEUE,
    KILN_OBJECT_MEMORY,
    KILN_OBJECT_SAMPLER,
    KILN_OBJECT_PROGRAM,
    KILN_OBJECT_KERNEL,
    KILN_OBJECT_EVENT,
} kiln_object_kind;

/* A zeroed record of `size` bytes; NULL for no handle, or without memory. `clear` may be NULL. */
void *kiln_object_add(kiln_object_kind kind, const void *handle, size_t size,
                      void (*clear)(void *));
/* Any number may be tried as a handle. */
void *kiln_object_find(kiln_object_kind kind, const void *handle);
void kiln_object_retain(kiln_object_kind kind, const void *handle);
/* Before the driver's, after which another thread could get the same handle. */
void kiln_object_release(kiln_object_kind kind, const void *handle);

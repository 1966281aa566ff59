#include "workbench/layer/objects.h"

#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>

enum {
    BUCKET_BITS = 14
};

typedef struct object {
    struct object *next;
    const void *handle;
    kiln_object_kind kind;
    size_t references;
    void (*clear)(void *record);
    max_align_t record[];
} object;

static object *buckets[1 << BUCKET_BITS];
static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

/* It returns with the lock held. */
static object **seek(kiln_object_kind kind, const void *handle)
{
    pthread_mutex_lock(&lock);
    object **link =
        &buckets[(uint64_t)(uintptr_t)handle * 0x9E3779B97F4A7C15 >> (64 - BUCKET_BITS)];
    while (*link && ((*link)->handle != handle || (*link)->kind != kind))
        link = &(*link)->next;
    return link;
}

static void forget(object *old)
{
    if (old && old->clear)
        old->clear(old->record);
    free(old);
}

void *kiln_object_add(kiln_object_kind kind, const void *handle, size_t size, void (*clear)(void *))
{
    object *added = handle ? calloc(1, sizeof *added + size) : NULL;
    if (!added)
        return NULL;
    object **link = seek(kind, handle);
    object *old = *link;
    *added = (object){old ? old->next : NULL, handle, kind, 1, clear};
    *link = added;
    pthread_mutex_unlock(&lock);
    forget(old);
    return added->record;
}

void *kiln_object_find(kiln_object_kind kind, const void *handle)
{
    object *found = *seek(kind, handle);
    pthread_mutex_unlock(&lock);
    return found ? found->record : NULL;
}

void kiln_object_retain(kiln_object_kind kind, const void *handle)
{
    object *found = *seek(kind, handle);
    if (found)
        found->references++;
    pthread_mutex_unlock(&lock);
}

void kiln_object_release(kiln_object_kind kind, const void *handle)
{
    object **link = seek(kind, handle);
    object *ended = *link && --(*link)->references == 0 ? *link : NULL;
    if (ended)
        *link = ended->next;
    pthread_mutex_unlock(&lock);
    forget(ended);
}

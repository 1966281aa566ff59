#include "run/storage.h"

#include "base/bounds.h"
#include "base/error.h"
#include "base/host.h"
#include "base/size.h"
#include "device/buffer.h"

#include <string.h>

/* Large enough to hide a transfer's overhead, and to take a host reference out of the caches. */
static const size_t chunk_bytes = 32 * KILN_MIB;
/* A card fetches what is still in the processor's caches more slowly: an H200 takes 51 GB/s in
 * chunks of 32 MiB, and its full 54 from 128 MiB on. Pinning that much pays only for huge arrays.
 */
static const size_t card_chunk_bytes = 128 * KILN_MIB;
static const size_t bytes_worth_pinning = KILN_MIB;

static size_t guard_bytes(const kiln_plan *plan, const kiln_array *array)
{
    if (plan->hooks.under_checker || array->kind == KILN_PARAMETER_IMAGE)
        return 0;
    return 16 * KILN_BUFFER_ALIGNMENT;
}

static size_t visible_bytes(const kiln_array *array)
{
    return kiln_size_times(kiln_size_plus(array->count, array->slack), kiln_type_size(array->type));
}

size_t kiln_storage_bytes(const kiln_plan *plan, const kiln_array *array)
{
    return kiln_size_plus(visible_bytes(array), 2 * guard_bytes(plan, array));
}

static size_t chunk_elements(const kiln_plan *plan, const kiln_array *array)
{
    if (plan->hooks.under_checker)
        return array->count + array->slack;
    const bool huge = visible_bytes(array) >= 4 * card_chunk_bytes &&
                      !kiln_context_device(plan->context)->shares_host_memory;
    return kiln_size_max((huge ? card_chunk_bytes : chunk_bytes) / kiln_type_size(array->type), 1);
}

bool kiln_storage_allocate_array(kiln_plan *plan, kiln_array *array, kiln_error *error)
{
    array->guard = guard_bytes(plan, array);
    if (!(array->guarded = kiln_buffer_new(plan->context, kiln_storage_bytes(plan, array), error)))
        return false;
    array->buffer = array->guard ? kiln_buffer_new_view(array->guarded, array->guard,
                                                        visible_bytes(array), error)
                                 : array->guarded;
    if (array->kind != KILN_PARAMETER_IMAGE)
        return array->buffer != NULL;
    array->image = kiln_image_new(plan->context, array->type.scalar, array->columns,
                                  array->count / array->columns, error);
    return array->image != NULL;
}

static kiln_transfer choose_transfer(const kiln_plan *plan, size_t staging_bytes)
{
    const kiln_transfer asked = (kiln_transfer)kiln_experiment_size(
        plan->experiment, KILN_KEY_TRANSFER, KILN_TRANSFER_AUTO);
    const kiln_device *device = kiln_context_device(plan->context);
    if (asked != KILN_TRANSFER_AUTO && !plan->hooks.under_checker)
        return asked;
    if (device->emulated)
        return KILN_TRANSFER_COPY;
    if (device->shares_host_memory)
        return KILN_TRANSFER_MAP;
    return staging_bytes >= bytes_worth_pinning ? KILN_TRANSFER_PINNED : KILN_TRANSFER_COPY;
}

bool kiln_storage_allocate(kiln_plan *plan, kiln_error *error)
{
    size_t staging_bytes = 1;
    for (size_t i = 0; i < plan->array_count; i++) {
        kiln_array *array = &plan->arrays[i];
        if (!kiln_storage_allocate_array(plan, array, error))
            return false;
        const size_t chunk = chunk_elements(plan, array) * kiln_type_size(array->type);
        staging_bytes = kiln_size_max(staging_bytes, kiln_size_min(chunk, visible_bytes(array)));
    }
    plan->transfer = choose_transfer(plan, staging_bytes);
    plan->result->transfer = kiln_transfer_name(plan->transfer);
    if (plan->transfer == KILN_TRANSFER_COPY)
        plan->staging = kiln_pages_new(staging_bytes, error);
    else if (plan->transfer == KILN_TRANSFER_PINNED &&
             (plan->pinned = kiln_pinned_new(plan->context, staging_bytes, error)))
        plan->staging = kiln_pinned_data(plan->pinned);
    return plan->staging || plan->transfer == KILN_TRANSFER_MAP;
}

void kiln_storage_free(kiln_plan *plan)
{
    for (size_t i = 0; i < plan->array_count; i++) {
        kiln_array *array = &plan->arrays[i];
        kiln_image_free(array->image);
        if (array->buffer != array->guarded)
            kiln_buffer_free(array->buffer);
        kiln_buffer_free(array->guarded);
        kiln_pages_free(array->suspects);
    }
    if (plan->pinned)
        kiln_pinned_free(plan->pinned);
    else
        kiln_pages_free(plan->staging);
}

/* `elements` is laid out as on the device. */
static bool visit_chunk(const kiln_stream *stream, void *elements, size_t first, size_t count,
                        kiln_error *error)
{
    const kiln_type type = stream->array->type;
    const bool reading = stream->access == KILN_ACCESS_READ;
    void *dense = kiln_type_is_padded(type)
                      ? kiln_pages_new(count * kiln_type_dense_size(type), error)
                      : elements;
    if (dense && dense != elements && reading)
        kiln_type_unpad(type, elements, count, dense);
    const bool ok = dense && stream->visit(dense, first * type.components, count * type.components,
                                           stream->user_data, error);
    if (ok && dense != elements && !reading)
        kiln_type_pad(type, dense, count, elements);
    if (dense != elements)
        kiln_pages_free(dense);
    return ok;
}

static bool move_chunk(kiln_plan *plan, const kiln_stream *stream, size_t first, size_t count,
                       kiln_error *error)
{
    const kiln_array *array = stream->array;
    kiln_buffer *buffer = array->guarded;
    const size_t offset = array->guard + first * kiln_type_size(array->type);
    const size_t size = count * kiln_type_size(array->type);
    if (plan->transfer == KILN_TRANSFER_MAP) {
        void *mapped = kiln_buffer_map(buffer, offset, size, stream->access, KILN_BLOCKING, error);
        const bool visited = mapped && visit_chunk(stream, mapped, first, count, error);
        return mapped && kiln_buffer_unmap(buffer, mapped, visited ? error : NULL) && visited;
    }
    if (stream->access == KILN_ACCESS_READ)
        return kiln_buffer_read(buffer, offset, size, plan->staging, KILN_BLOCKING, error) &&
               visit_chunk(stream, plan->staging, first, count, error);
    return visit_chunk(stream, plan->staging, first, count, error) &&
           kiln_buffer_write(buffer, offset, size, plan->staging, KILN_BLOCKING, error);
}

bool kiln_storage_stream(kiln_plan *plan, kiln_stream *stream, kiln_error *error)
{
    const size_t chunk = chunk_elements(plan, stream->array);
    bool ok = kiln_context_finish(plan->context, NULL, error);
    for (size_t done = 0; ok && done < stream->count; done += chunk)
        ok = move_chunk(plan, stream, stream->first + done,
                        kiln_size_min(chunk, stream->count - done), error);
    kiln_profile profile = {0};
    ok = kiln_context_finish(plan->context, &profile, ok ? error : NULL) && ok;
    stream->transfer_ns += profile.upload + profile.download;
    return ok;
}

typedef struct {
    size_t first, count, size;
    char *values;
} read_request;

static bool copy_overlap(void *values, size_t first, size_t count, void *user_data,
                         kiln_error *error)
{
    (void)error;
    const read_request *request = user_data;
    const size_t from = kiln_size_max(first, request->first);
    const size_t to = kiln_size_min(first + count, request->first + request->count);
    memcpy(request->values + (from - request->first) * request->size,
           (const char *)values + (from - first) * request->size, (to - from) * request->size);
    return true;
}

bool kiln_storage_read(kiln_plan *plan, const kiln_array *array, size_t first, size_t count,
                       void *values, kiln_error *error)
{
    const size_t components = array->type.components;
    read_request request = {first, count, kiln_scalar_size(array->type.scalar), values};
    const size_t end = (first + count + components - 1) / components;
    kiln_stream stream = {array,
                          KILN_ACCESS_READ,
                          first / components,
                          end - first / components,
                          copy_overlap,
                          &request,
                          0};
    return kiln_storage_stream(plan, &stream, error);
}

bool kiln_storage_collect_images(kiln_plan *plan, kiln_error *error)
{
    for (size_t i = 0; i < plan->array_count; i++) {
        const kiln_array *array = &plan->arrays[i];
        if (array->image && !array->read_only &&
            !kiln_image_copy_to(array->image, array->buffer, error))
            return false;
    }
    return true;
}

#include "device/buffer.h"

#include "base/bounds.h"
#include "base/host.h"
#include "device/cl.h"
#include "device/context.h"

#include <stdlib.h>

struct kiln_pinned {
    kiln_buffer *buffer;
    void *data;
};

/* Takes over `memory`, unless `code` is a failure. */
static kiln_buffer *wrap(kiln_context *context, cl_mem memory, cl_int code, size_t size,
                         kiln_error *error)
{
    if (!kiln_cl_ok(code, "make a buffer", error))
        return NULL;
    kiln_buffer *buffer = malloc(sizeof *buffer);
    if (!buffer) {
        clReleaseMemObject(memory);
        (void)kiln_fail_memory(error);
        return NULL;
    }
    *buffer = (kiln_buffer){.context = kiln_context_ref(context), .memory = memory, .size = size};
    return buffer;
}

static void CL_CALLBACK free_pages(cl_mem memory, void *pages)
{
    (void)memory;
    kiln_pages_free(pages);
}

static kiln_buffer *allocate(kiln_context *context, size_t size, cl_mem_flags flags, void *pages,
                             kiln_error *error)
{
    cl_int code = CL_SUCCESS;
    cl_mem memory =
        clCreateBuffer(context->cl_context, CL_MEM_READ_WRITE | flags, size, pages, &code);
    if (memory && pages &&
        (code = clSetMemObjectDestructorCallback(memory, free_pages, pages)) != CL_SUCCESS)
        clReleaseMemObject(memory);
    if (code != CL_SUCCESS)
        kiln_pages_free(pages);
    kiln_buffer *buffer = wrap(context, memory, code, size, error);
    if (buffer)
        buffer->pages = pages;
    return buffer;
}

kiln_buffer *kiln_buffer_new(kiln_context *context, size_t size, kiln_error *error)
{
    const kiln_device *device = context->device;
    if (size == 0 || size > device->largest_buffer) {
        (void)kiln_refuse(error, "A buffer on this device holds from 1 byte to %s, not %s.",
                          kiln_format_bytes(device->largest_buffer).text,
                          kiln_format_bytes(size).text);
        return NULL;
    }
    if (device->type != KILN_DEVICE_CPU || device->emulated || size < KILN_MIB / 8)
        return allocate(context, size, 0, NULL, error);
    /* Our own pages are huge ones, and a far overrun faults there instead of damaging the heap. */
    void *pages = kiln_pages_new(size, error);
    return pages ? allocate(context, size, CL_MEM_USE_HOST_PTR, pages, error) : NULL;
}

kiln_buffer *kiln_buffer_new_view(kiln_buffer *whole, size_t offset, size_t size, kiln_error *error)
{
    const cl_buffer_region region = {offset, size};
    cl_int code = CL_SUCCESS;
    cl_mem memory = clCreateSubBuffer(whole->memory, CL_MEM_READ_WRITE,
                                      CL_BUFFER_CREATE_TYPE_REGION, &region, &code);
    return wrap(whole->context, memory, code, size, error);
}

size_t kiln_view_alignment(const kiln_context *context)
{
    cl_uint bits = 0;
    clGetDeviceInfo(context->cl_device, CL_DEVICE_MEM_BASE_ADDR_ALIGN, sizeof bits, &bits, NULL);
    return bits >= 8 ? bits / 8 : KILN_BUFFER_ALIGNMENT;
}

void kiln_buffer_free(kiln_buffer *buffer)
{
    if (!buffer)
        return;
    clReleaseMemObject(buffer->memory);
    kiln_context_unref(buffer->context);
    free(buffer);
}

static bool check_span(const kiln_buffer *buffer, size_t offset, size_t size, kiln_error *error)
{
    return (size > 0 && offset <= buffer->size && size <= buffer->size - offset) ||
           kiln_refuse(error, "%zu bytes at offset %zu are not inside a buffer of %zu bytes.", size,
                       offset, buffer->size);
}

bool kiln_buffer_write(kiln_buffer *buffer, size_t offset, size_t size, const void *data,
                       kiln_wait wait, kiln_error *error)
{
    kiln_context *context = buffer->context;
    if (!check_span(buffer, offset, size, error))
        return false;
    const cl_int code =
        clEnqueueWriteBuffer(context->cl_queue, buffer->memory, wait == KILN_BLOCKING, offset, size,
                             data, 0, NULL, kiln_command_begin(context, KILN_COMMAND_UPLOAD));
    return kiln_command_end(context, code, "write to a buffer", error);
}

bool kiln_buffer_read(kiln_buffer *buffer, size_t offset, size_t size, void *data, kiln_wait wait,
                      kiln_error *error)
{
    kiln_context *context = buffer->context;
    if (!check_span(buffer, offset, size, error))
        return false;
    const cl_int code =
        clEnqueueReadBuffer(context->cl_queue, buffer->memory, wait == KILN_BLOCKING, offset, size,
                            data, 0, NULL, kiln_command_begin(context, KILN_COMMAND_DOWNLOAD));
    return kiln_command_end(context, code, "read from a buffer", error);
}

void *kiln_buffer_map(kiln_buffer *buffer, size_t offset, size_t size, kiln_access access,
                      kiln_wait wait, kiln_error *error)
{
    static const cl_map_flags flags[] = {
        [KILN_ACCESS_READ] = CL_MAP_READ,
        [KILN_ACCESS_OVERWRITE] = CL_MAP_WRITE_INVALIDATE_REGION,
        [KILN_ACCESS_READ_WRITE] = CL_MAP_READ | CL_MAP_WRITE,
    };
    kiln_context *context = buffer->context;
    if (!check_span(buffer, offset, size, error))
        return NULL;
    buffer->mapped_for = access;
    cl_event *event = kiln_command_begin(
        context, access == KILN_ACCESS_OVERWRITE ? KILN_COMMAND_UPLOAD : KILN_COMMAND_DOWNLOAD);
    cl_int code = CL_SUCCESS;
    void *mapped = clEnqueueMapBuffer(context->cl_queue, buffer->memory, wait == KILN_BLOCKING,
                                      flags[access], offset, size, 0, NULL, event, &code);
    return kiln_command_end(context, code, "map a buffer", error) ? mapped : NULL;
}

bool kiln_buffer_unmap(kiln_buffer *buffer, void *mapped, kiln_error *error)
{
    kiln_context *context = buffer->context;
    cl_event *event =
        kiln_command_begin(context, buffer->mapped_for == KILN_ACCESS_READ ? KILN_COMMAND_DOWNLOAD
                                                                           : KILN_COMMAND_UPLOAD);
    const cl_int code =
        clEnqueueUnmapMemObject(context->cl_queue, buffer->memory, mapped, 0, NULL, event);
    return kiln_command_end(context, code, "unmap a buffer", error);
}

cl_mem kiln_buffer_cl_mem(const kiln_buffer *buffer)
{
    return buffer->memory;
}

/* OpenCL 1.2 has no call for this: drivers pin what they allocate for a mapped host buffer. The
 * map moves none of the caller's data, so it stays out of the profile. */
kiln_pinned *kiln_pinned_new(kiln_context *context, size_t size, kiln_error *error)
{
    kiln_pinned *pinned = calloc(1, sizeof *pinned);
    if (!pinned) {
        (void)kiln_fail_memory(error);
        return NULL;
    }
    pinned->buffer = allocate(context, size, CL_MEM_ALLOC_HOST_PTR, NULL, error);
    if (pinned->buffer) {
        cl_int code = CL_SUCCESS;
        pinned->data =
            clEnqueueMapBuffer(context->cl_queue, pinned->buffer->memory, CL_TRUE,
                               CL_MAP_READ | CL_MAP_WRITE, 0, size, 0, NULL, NULL, &code);
        if (kiln_cl_ok(code, "pin host memory", error))
            return pinned;
    }
    kiln_buffer_free(pinned->buffer);
    free(pinned);
    return NULL;
}

void kiln_pinned_free(kiln_pinned *pinned)
{
    if (!pinned)
        return;
    cl_command_queue queue = pinned->buffer->context->cl_queue;
    clEnqueueUnmapMemObject(queue, pinned->buffer->memory, pinned->data, 0, NULL, NULL);
    clFinish(queue);
    kiln_buffer_free(pinned->buffer);
    free(pinned);
}

void *kiln_pinned_data(const kiln_pinned *pinned)
{
    return pinned->data;
}

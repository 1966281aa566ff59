/* Commands that move data. */
#include "workbench/layer/books.h"
#include "workbench/layer/commands.h"

#define TRANSFER(name, activity, moved, waits, ...)                                                \
    kiln_watched_command command = {KILN_ACTIVITY_##activity, __func__, command_queue,             \
                                    .wanted = event};                                              \
    const cl_int code = NEXT(name)(command_queue, __VA_ARGS__, num_events_in_wait_list,            \
                                   event_wait_list, kiln_command_open(&command));                  \
    command.bytes = code == CL_SUCCESS ? (moved) : 0;                                              \
    return kiln_command_close(&command, code, waits)

static size_t volume(const size_t region[3])
{
    return region[0] * region[1] * region[2];
}

static size_t pixel_bytes(cl_mem image, const size_t region[3])
{
    size_t size = 0;
    NEXT(clGetImageInfo)(image, CL_IMAGE_ELEMENT_SIZE, sizeof size, &size, NULL);
    return size * volume(region);
}

cl_int clEnqueueReadBuffer(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_read,
                           size_t offset, size_t size, void *ptr, cl_uint num_events_in_wait_list,
                           const cl_event *event_wait_list, cl_event *event)
{
    TRANSFER(clEnqueueReadBuffer, DOWNLOAD, size, blocking_read, buffer, blocking_read, offset,
             size, ptr);
}

cl_int clEnqueueReadBufferRect(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_read,
                               const size_t *buffer_origin, const size_t *host_origin,
                               const size_t *region, size_t buffer_row_pitch,
                               size_t buffer_slice_pitch, size_t host_row_pitch,
                               size_t host_slice_pitch, void *ptr, cl_uint num_events_in_wait_list,
                               const cl_event *event_wait_list, cl_event *event)
{
    TRANSFER(clEnqueueReadBufferRect, DOWNLOAD, volume(region), blocking_read, buffer,
             blocking_read, buffer_origin, host_origin, region, buffer_row_pitch,
             buffer_slice_pitch, host_row_pitch, host_slice_pitch, ptr);
}

cl_int clEnqueueReadImage(cl_command_queue command_queue, cl_mem image, cl_bool blocking_read,
                          const size_t *origin, const size_t *region, size_t row_pitch,
                          size_t slice_pitch, void *ptr, cl_uint num_events_in_wait_list,
                          const cl_event *event_wait_list, cl_event *event)
{
    TRANSFER(clEnqueueReadImage, DOWNLOAD, pixel_bytes(image, region), blocking_read, image,
             blocking_read, origin, region, row_pitch, slice_pitch, ptr);
}

cl_int clEnqueueWriteBuffer(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_write,
                            size_t offset, size_t size, const void *ptr,
                            cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                            cl_event *event)
{
    TRANSFER(clEnqueueWriteBuffer, UPLOAD, size, blocking_write, buffer, blocking_write, offset,
             size, ptr);
}

cl_int clEnqueueWriteBufferRect(cl_command_queue command_queue, cl_mem buffer,
                                cl_bool blocking_write, const size_t *buffer_origin,
                                const size_t *host_origin, const size_t *region,
                                size_t buffer_row_pitch, size_t buffer_slice_pitch,
                                size_t host_row_pitch, size_t host_slice_pitch, const void *ptr,
                                cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                                cl_event *event)
{
    TRANSFER(clEnqueueWriteBufferRect, UPLOAD, volume(region), blocking_write, buffer,
             blocking_write, buffer_origin, host_origin, region, buffer_row_pitch,
             buffer_slice_pitch, host_row_pitch, host_slice_pitch, ptr);
}

cl_int clEnqueueWriteImage(cl_command_queue command_queue, cl_mem image, cl_bool blocking_write,
                           const size_t *origin, const size_t *region, size_t input_row_pitch,
                           size_t input_slice_pitch, const void *ptr,
                           cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                           cl_event *event)
{
    TRANSFER(clEnqueueWriteImage, UPLOAD, pixel_bytes(image, region), blocking_write, image,
             blocking_write, origin, region, input_row_pitch, input_slice_pitch, ptr);
}

cl_int clEnqueueFillBuffer(cl_command_queue command_queue, cl_mem buffer, const void *pattern,
                           size_t pattern_size, size_t offset, size_t size,
                           cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                           cl_event *event)
{
    TRANSFER(clEnqueueFillBuffer, COPY, size, false, buffer, pattern, pattern_size, offset, size);
}

cl_int clEnqueueFillImage(cl_command_queue command_queue, cl_mem image, const void *fill_color,
                          const size_t *origin, const size_t *region,
                          cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                          cl_event *event)
{
    TRANSFER(clEnqueueFillImage, COPY, pixel_bytes(image, region), false, image, fill_color, origin,
             region);
}

cl_int clEnqueueCopyBuffer(cl_command_queue command_queue, cl_mem src_buffer, cl_mem dst_buffer,
                           size_t src_offset, size_t dst_offset, size_t size,
                           cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                           cl_event *event)
{
    TRANSFER(clEnqueueCopyBuffer, COPY, size, false, src_buffer, dst_buffer, src_offset, dst_offset,
             size);
}

cl_int clEnqueueCopyBufferRect(cl_command_queue command_queue, cl_mem src_buffer, cl_mem dst_buffer,
                               const size_t *src_origin, const size_t *dst_origin,
                               const size_t *region, size_t src_row_pitch, size_t src_slice_pitch,
                               size_t dst_row_pitch, size_t dst_slice_pitch,
                               cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                               cl_event *event)
{
    TRANSFER(clEnqueueCopyBufferRect, COPY, volume(region), false, src_buffer, dst_buffer,
             src_origin, dst_origin, region, src_row_pitch, src_slice_pitch, dst_row_pitch,
             dst_slice_pitch);
}

cl_int clEnqueueCopyImage(cl_command_queue command_queue, cl_mem src_image, cl_mem dst_image,
                          const size_t *src_origin, const size_t *dst_origin, const size_t *region,
                          cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                          cl_event *event)
{
    TRANSFER(clEnqueueCopyImage, COPY, pixel_bytes(src_image, region), false, src_image, dst_image,
             src_origin, dst_origin, region);
}

cl_int clEnqueueCopyImageToBuffer(cl_command_queue command_queue, cl_mem src_image,
                                  cl_mem dst_buffer, const size_t *src_origin, const size_t *region,
                                  size_t dst_offset, cl_uint num_events_in_wait_list,
                                  const cl_event *event_wait_list, cl_event *event)
{
    TRANSFER(clEnqueueCopyImageToBuffer, COPY, pixel_bytes(src_image, region), false, src_image,
             dst_buffer, src_origin, region, dst_offset);
}

cl_int clEnqueueCopyBufferToImage(cl_command_queue command_queue, cl_mem src_buffer,
                                  cl_mem dst_image, size_t src_offset, const size_t *dst_origin,
                                  const size_t *region, cl_uint num_events_in_wait_list,
                                  const cl_event *event_wait_list, cl_event *event)
{
    TRANSFER(clEnqueueCopyBufferToImage, COPY, pixel_bytes(dst_image, region), false, src_buffer,
             dst_image, src_offset, dst_origin, region);
}

cl_int clEnqueueUnmapMemObject(cl_command_queue command_queue, cl_mem memobj, void *mapped_ptr,
                               cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                               cl_event *event)
{
    TRANSFER(clEnqueueUnmapMemObject, MAP, 0, false, memobj, mapped_ptr);
}

void *clEnqueueMapBuffer(cl_command_queue command_queue, cl_mem buffer, cl_bool blocking_map,
                         cl_map_flags map_flags, size_t offset, size_t size,
                         cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                         cl_event *event, cl_int *errcode_ret)
{
    kiln_watched_command command = {KILN_ACTIVITY_MAP, __func__, command_queue, .wanted = event};
    cl_int code = CL_SUCCESS;
    void *mapped = NEXT(clEnqueueMapBuffer)(command_queue, buffer, blocking_map, map_flags, offset,
                                            size, num_events_in_wait_list, event_wait_list,
                                            kiln_command_open(&command), &code);
    command.bytes = size;
    *(errcode_ret ? errcode_ret : &code) = kiln_command_close(&command, code, blocking_map);
    return mapped;
}

void *clEnqueueMapImage(cl_command_queue command_queue, cl_mem image, cl_bool blocking_map,
                        cl_map_flags map_flags, const size_t *origin, const size_t *region,
                        size_t *image_row_pitch, size_t *image_slice_pitch,
                        cl_uint num_events_in_wait_list, const cl_event *event_wait_list,
                        cl_event *event, cl_int *errcode_ret)
{
    kiln_watched_command command = {KILN_ACTIVITY_MAP, __func__, command_queue, .wanted = event};
    cl_int code = CL_SUCCESS;
    void *mapped =
        NEXT(clEnqueueMapImage)(command_queue, image, blocking_map, map_flags, origin, region,
                                image_row_pitch, image_slice_pitch, num_events_in_wait_list,
                                event_wait_list, kiln_command_open(&command), &code);
    command.bytes = code == CL_SUCCESS ? pixel_bytes(image, region) : 0;
    *(errcode_ret ? errcode_ret : &code) = kiln_command_close(&command, code, blocking_map);
    return mapped;
}

/* Making buffers, images and samplers. Only a known handle is safe to ask the driver about. */
#include "workbench/layer/books.h"
#include "workbench/layer/layer.h"
#include "workbench/layer/objects.h"

#define MAKE(kind, name, ...)                                                                      \
    cl_int code = CL_SUCCESS;                                                                      \
    void *made = NEXT(name)(__VA_ARGS__, &code);                                                   \
    kiln_books_return(__func__, code, errcode_ret);                                                \
    kiln_object_add(kind, made, 0, NULL)

/* Data that come with a new buffer have no event, so they get the host's time. */
static cl_mem note_upload(cl_mem memory, cl_mem_flags flags, uint64_t start_ns)
{
    kiln_ledger_span span = {KILN_ACTIVITY_UPLOAD, .start_ns = start_ns, kiln_now() - start_ns};
    if (memory && flags & CL_MEM_COPY_HOST_PTR &&
        NEXT(clGetMemObjectInfo)(memory, CL_MEM_SIZE, sizeof span.bytes, &span.bytes, NULL) ==
            CL_SUCCESS)
        kiln_books_span(span, 0, 1);
    return memory;
}

#define MAKE_WITH_DATA(name, ...)                                                                  \
    const uint64_t start_ns = kiln_now();                                                          \
    MAKE(KILN_OBJECT_MEMORY, name, __VA_ARGS__);                                                   \
    return note_upload(made, flags, start_ns)

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void *host_ptr,
                      cl_int *errcode_ret)
{
    MAKE_WITH_DATA(clCreateBuffer, context, flags, size, host_ptr);
}

cl_mem clCreateBufferWithProperties(cl_context context, const cl_mem_properties *properties,
                                    cl_mem_flags flags, size_t size, void *host_ptr,
                                    cl_int *errcode_ret)
{
    MAKE_WITH_DATA(clCreateBufferWithProperties, context, properties, flags, size, host_ptr);
}

cl_mem clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format *image_format,
                     const cl_image_desc *image_desc, void *host_ptr, cl_int *errcode_ret)
{
    MAKE_WITH_DATA(clCreateImage, context, flags, image_format, image_desc, host_ptr);
}

cl_mem clCreateImageWithProperties(cl_context context, const cl_mem_properties *properties,
                                   cl_mem_flags flags, const cl_image_format *image_format,
                                   const cl_image_desc *image_desc, void *host_ptr,
                                   cl_int *errcode_ret)
{
    MAKE_WITH_DATA(clCreateImageWithProperties, context, properties, flags, image_format,
                   image_desc, host_ptr);
}

cl_mem clCreateImage2D(cl_context context, cl_mem_flags flags, const cl_image_format *image_format,
                       size_t image_width, size_t image_height, size_t image_row_pitch,
                       void *host_ptr, cl_int *errcode_ret)
{
    MAKE_WITH_DATA(clCreateImage2D, context, flags, image_format, image_width, image_height,
                   image_row_pitch, host_ptr);
}

cl_mem clCreateImage3D(cl_context context, cl_mem_flags flags, const cl_image_format *image_format,
                       size_t image_width, size_t image_height, size_t image_depth,
                       size_t image_row_pitch, size_t image_slice_pitch, void *host_ptr,
                       cl_int *errcode_ret)
{
    MAKE_WITH_DATA(clCreateImage3D, context, flags, image_format, image_width, image_height,
                   image_depth, image_row_pitch, image_slice_pitch, host_ptr);
}

cl_mem clCreateSubBuffer(cl_mem buffer, cl_mem_flags flags,
                         cl_buffer_create_type buffer_create_type, const void *buffer_create_info,
                         cl_int *errcode_ret)
{
    MAKE(KILN_OBJECT_MEMORY, clCreateSubBuffer, buffer, flags, buffer_create_type,
         buffer_create_info);
    return made;
}

cl_mem clCreatePipe(cl_context context, cl_mem_flags flags, cl_uint pipe_packet_size,
                    cl_uint pipe_max_packets, const cl_pipe_properties *properties,
                    cl_int *errcode_ret)
{
    MAKE(KILN_OBJECT_MEMORY, clCreatePipe, context, flags, pipe_packet_size, pipe_max_packets,
         properties);
    return made;
}

cl_sampler clCreateSampler(cl_context context, cl_bool normalized_coords,
                           cl_addressing_mode addressing_mode, cl_filter_mode filter_mode,
                           cl_int *errcode_ret)
{
    MAKE(KILN_OBJECT_SAMPLER, clCreateSampler, context, normalized_coords, addressing_mode,
         filter_mode);
    return made;
}

cl_sampler clCreateSamplerWithProperties(cl_context context,
                                         const cl_sampler_properties *sampler_properties,
                                         cl_int *errcode_ret)
{
    MAKE(KILN_OBJECT_SAMPLER, clCreateSamplerWithProperties, context, sampler_properties);
    return made;
}

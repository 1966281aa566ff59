#include "device/image.h"

#include "device/buffer.h"
#include "device/cl.h"
#include "device/context.h"

#include <stdlib.h>

struct kiln_image {
    cl_mem memory;
    size_t region[3];
};

static const size_t origin[3] = {0, 0, 0};

kiln_image *kiln_image_new(kiln_context *context, kiln_scalar channel, size_t width, size_t height,
                           kiln_error *error)
{
    const cl_image_format format = {CL_RGBA, channel == KILN_FLOAT ? CL_FLOAT
                                             : channel == KILN_INT ? CL_SIGNED_INT32
                                                                   : CL_UNSIGNED_INT32};
    const cl_image_desc shape = {
        .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = width, .image_height = height};
    kiln_image *image = malloc(sizeof *image);
    cl_int code = CL_OUT_OF_HOST_MEMORY;
    if (image)
        *image = (kiln_image){
            clCreateImage(context->cl_context, CL_MEM_READ_WRITE, &format, &shape, NULL, &code),
            {width, height, 1}};
    if (kiln_cl_ok(code, "make an image", error))
        return image;
    free(image);
    return NULL;
}

void kiln_image_free(kiln_image *image)
{
    if (image)
        clReleaseMemObject(image->memory);
    free(image);
}

bool kiln_image_copy_from(kiln_image *image, kiln_buffer *pixels, kiln_error *error)
{
    kiln_context *context = pixels->context;
    const cl_int code = clEnqueueCopyBufferToImage(
        context->cl_queue, pixels->memory, image->memory, 0, origin, image->region, 0, NULL,
        kiln_command_begin(context, KILN_COMMAND_UNTIMED));
    return kiln_command_end(context, code, "fill an image", error);
}

bool kiln_image_copy_to(kiln_image *image, kiln_buffer *pixels, kiln_error *error)
{
    kiln_context *context = pixels->context;
    const cl_int code = clEnqueueCopyImageToBuffer(
        context->cl_queue, image->memory, pixels->memory, origin, image->region, 0, 0, NULL,
        kiln_command_begin(context, KILN_COMMAND_UNTIMED));
    return kiln_command_end(context, code, "read an image", error);
}

kiln_arg kiln_arg_image(const kiln_image *image)
{
    return kiln_arg_cl_mem(image->memory);
}

cl_sampler kiln_sampler_new(kiln_context *context, kiln_sampling sampling, kiln_error *error)
{
    static const cl_addressing_mode modes[] = {CL_ADDRESS_CLAMP_TO_EDGE, CL_ADDRESS_CLAMP,
                                               CL_ADDRESS_REPEAT, CL_ADDRESS_MIRRORED_REPEAT,
                                               CL_ADDRESS_NONE};
    cl_int code = CL_SUCCESS;
    cl_sampler sampler =
        clCreateSampler(context->cl_context, sampling.is_normalized, modes[sampling.addressing],
                        sampling.is_linear ? CL_FILTER_LINEAR : CL_FILTER_NEAREST, &code);
    return kiln_cl_ok(code, "make a sampler", error) ? sampler : NULL;
}

void kiln_sampler_free(cl_sampler sampler)
{
    if (sampler)
        clReleaseSampler(sampler);
}

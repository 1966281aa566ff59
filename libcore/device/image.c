#include "device/image.h"

#include "base/size.h"
#include "device/buffer.h"
#include "device/cl.h"
#include "device/context.h"

#include <stdlib.h>

struct kiln_image {
    cl_mem memory;
    size_t region[3];
    kiln_image_layout layout;
};

static const size_t origin[3] = {0, 0, 0};

static cl_image_desc describe(const kiln_image_form *form, const kiln_buffer *pixels)
{
    const kiln_image_layout layout = form->kind->layout;
    const bool has_layers = layout == KILN_IMAGE_1D_ARRAY || layout == KILN_IMAGE_2D_ARRAY;
    return (cl_image_desc){
        .image_type = kiln_image_cl_type(layout),
        .image_width = form->size[0],
        .image_height = layout == KILN_IMAGE_1D_ARRAY ? 0 : form->size[1],
        .image_depth = layout == KILN_IMAGE_3D ? form->size[2] : 0,
        .image_array_size = has_layers ? form->size[form->kind->rank - 1] : 0,
        .buffer = layout == KILN_IMAGE_1D_BUFFER ? pixels->memory : NULL,
    };
}

/* OpenCL leaves the size of a pixel with unused channels to the driver. */
static bool check_pixel_size(const kiln_image *image, kiln_pixel pixel, kiln_error *error)
{
    const size_t expected = kiln_type_size(kiln_pixel_element(pixel));
    size_t size = expected;
    clGetImageInfo(image->memory, CL_IMAGE_ELEMENT_SIZE, sizeof size, &size, NULL);
    return size == expected ||
           kiln_fail(error, KILN_UNSUPPORTED,
                     "This driver stores a pixel of %s in %zu bytes, and Kiln in %zu.",
                     kiln_pixel_name(pixel).text, size, expected);
}

kiln_image *kiln_image_new(const kiln_image_form *form, bool read_only, kiln_buffer *pixels,
                           kiln_error *error)
{
    const cl_image_format format = {form->pixel.order->code, form->pixel.type->code};
    const cl_image_desc shape = describe(form, pixels);
    kiln_image *image = malloc(sizeof *image);
    cl_int code = CL_OUT_OF_HOST_MEMORY;
    if (image)
        *image = (kiln_image){
            clCreateImage(pixels->context->cl_context,
                          read_only ? CL_MEM_READ_ONLY : CL_MEM_READ_WRITE, &format, &shape, NULL,
                          &code),
            {form->size[0], kiln_size_max(form->size[1], 1), kiln_size_max(form->size[2], 1)},
            form->kind->layout};
    if (!kiln_cl_ok(code, "make an image", error)) {
        free(image);
        return NULL;
    }
    if (check_pixel_size(image, form->pixel, error))
        return image;
    kiln_image_free(image);
    return NULL;
}

void kiln_image_free(kiln_image *image)
{
    if (image)
        clReleaseMemObject(image->memory);
    free(image);
}

/* NVIDIA refuses every copy between a buffer and an array of 1-D images. */
static bool copy_through_host(kiln_image *image, kiln_buffer *pixels, bool to_image,
                              kiln_error *error)
{
    cl_command_queue queue = pixels->context->cl_queue;
    cl_int code = CL_SUCCESS;
    void *host = clEnqueueMapBuffer(queue, pixels->memory, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0,
                                    pixels->size, 0, NULL, NULL, &code);
    if (!kiln_cl_ok(code, "map an image's pixels", error))
        return false;
    code = to_image ? clEnqueueWriteImage(queue, image->memory, CL_TRUE, origin, image->region, 0,
                                          0, host, 0, NULL, NULL)
                    : clEnqueueReadImage(queue, image->memory, CL_TRUE, origin, image->region, 0, 0,
                                         host, 0, NULL, NULL);
    clEnqueueUnmapMemObject(queue, pixels->memory, host, 0, NULL, NULL);
    return kiln_cl_ok(code, to_image ? "fill an image" : "read an image", error);
}

bool kiln_image_copy_from(kiln_image *image, kiln_buffer *pixels, kiln_error *error)
{
    if (image->layout == KILN_IMAGE_1D_BUFFER) /* it is a view of them */
        return true;
    if (image->layout == KILN_IMAGE_1D_ARRAY)
        return copy_through_host(image, pixels, true, error);
    kiln_context *context = pixels->context;
    const cl_int code = clEnqueueCopyBufferToImage(
        context->cl_queue, pixels->memory, image->memory, 0, origin, image->region, 0, NULL,
        kiln_command_begin(context, KILN_COMMAND_UNTIMED));
    return kiln_command_end(context, code, "fill an image", error);
}

bool kiln_image_copy_to(kiln_image *image, kiln_buffer *pixels, kiln_error *error)
{
    if (image->layout == KILN_IMAGE_1D_BUFFER)
        return true;
    if (image->layout == KILN_IMAGE_1D_ARRAY)
        return copy_through_host(image, pixels, false, error);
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

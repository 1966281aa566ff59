#include "device/image.h"

#include "base/bounds.h"
#include "device/buffer.h"
#include "device/cl.h"
#include "device/context.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct kiln_image {
    cl_mem memory;
    size_t region[3];
};

struct kiln_sampler {
    cl_sampler handle;
    kiln_sampler_names names;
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

typedef enum {
    ADDRESSING,
    FILTER,
    NORMALIZED,
} sampler_aspect;

typedef struct {
    cl_uint value;
    const char *name;
} constant;

#define CONSTANT(name)                                                                             \
    {                                                                                              \
        (name), #name                                                                              \
    }

static bool read_sampler_word(const char *word, size_t length, constant *aspects, kiln_error *error)
{
    static const struct {
        const char *word;
        sampler_aspect aspect;
        constant value;
    } known[] = {
        {"clamp-to-edge", ADDRESSING, CONSTANT(CL_ADDRESS_CLAMP_TO_EDGE)},
        {"clamp", ADDRESSING, CONSTANT(CL_ADDRESS_CLAMP)},
        {"repeat", ADDRESSING, CONSTANT(CL_ADDRESS_REPEAT)},
        {"mirrored-repeat", ADDRESSING, CONSTANT(CL_ADDRESS_MIRRORED_REPEAT)},
        {"none", ADDRESSING, CONSTANT(CL_ADDRESS_NONE)},
        {"nearest", FILTER, CONSTANT(CL_FILTER_NEAREST)},
        {"linear", FILTER, CONSTANT(CL_FILTER_LINEAR)},
        {"normalized", NORMALIZED, CONSTANT(CL_TRUE)},
    };
    for (size_t i = 0; i < KILN_LENGTH(known); i++) {
        if (strlen(known[i].word) == length && strncasecmp(word, known[i].word, length) == 0) {
            aspects[known[i].aspect] = known[i].value;
            return true;
        }
    }
    kiln_error_set(error, KILN_REFUSED, "“%.*s” does not describe a sampler. Combine", (int)length,
                   word);
    for (size_t i = 0; i < KILN_LENGTH(known); i++)
        kiln_error_append(error, " %s%s", known[i].word, i + 1 < KILN_LENGTH(known) ? "," : ".");
    return false;
}

static bool read_sampler_words(const char *words, constant *aspects, kiln_error *error)
{
    while (*(words += strspn(words, ", |"))) {
        const size_t length = strcspn(words, ", |");
        if (!read_sampler_word(words, length, aspects, error))
            return false;
        words += length;
    }
    const bool repeats = aspects[ADDRESSING].value == CL_ADDRESS_REPEAT ||
                         aspects[ADDRESSING].value == CL_ADDRESS_MIRRORED_REPEAT;
    return !repeats || aspects[NORMALIZED].value ||
           kiln_refuse(error, "A sampler that repeats must also be normalized.");
}

kiln_sampler *kiln_sampler_new(kiln_context *context, const char *words, kiln_error *error)
{
    constant aspects[] = {[ADDRESSING] = CONSTANT(CL_ADDRESS_CLAMP_TO_EDGE),
                          [FILTER] = CONSTANT(CL_FILTER_NEAREST),
                          [NORMALIZED] = CONSTANT(CL_FALSE)};
    if (!read_sampler_words(words, aspects, error))
        return NULL;
    kiln_sampler *sampler = malloc(sizeof *sampler);
    cl_int code = CL_OUT_OF_HOST_MEMORY;
    if (sampler)
        *sampler = (kiln_sampler){
            clCreateSampler(context->cl_context, aspects[NORMALIZED].value,
                            aspects[ADDRESSING].value, aspects[FILTER].value, &code),
            {aspects[NORMALIZED].name, aspects[ADDRESSING].name, aspects[FILTER].name}};
    if (kiln_cl_ok(code, "make a sampler", error))
        return sampler;
    free(sampler);
    return NULL;
}

void kiln_sampler_free(kiln_sampler *sampler)
{
    if (sampler)
        clReleaseSampler(sampler->handle);
    free(sampler);
}

kiln_sampler_names kiln_sampler_describe(const kiln_sampler *sampler)
{
    return sampler->names;
}

kiln_arg kiln_arg_sampler(const kiln_sampler *sampler)
{
    return kiln_arg_cl_sampler(sampler->handle);
}

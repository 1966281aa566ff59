/* 2-D RGBA images and samplers. An image's pixels travel through a buffer, so that filling,
 * checking and saving treat it as any other array. */
#pragma once

#include "model/sampler.h"
#include "model/type.h"

#include <kiln/launch.h>

typedef struct kiln_image kiln_image;

/* `channel` is KILN_FLOAT, KILN_INT or KILN_UINT. */
kiln_image *kiln_image_new(kiln_context *context, kiln_scalar channel, size_t width, size_t height,
                           kiln_error *error);
void kiln_image_free(kiln_image *image);
bool kiln_image_copy_from(kiln_image *image, kiln_buffer *pixels, kiln_error *error);
bool kiln_image_copy_to(kiln_image *image, kiln_buffer *pixels, kiln_error *error);
kiln_arg kiln_arg_image(const kiln_image *image);

struct _cl_sampler *kiln_sampler_new(kiln_context *context, kiln_sampling sampling,
                                     kiln_error *error);
void kiln_sampler_free(struct _cl_sampler *sampler);

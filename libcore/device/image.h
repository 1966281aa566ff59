/* Images and samplers. An image's pixels travel through a buffer, so that filling,
 * checking and saving treat it as any other array. */
#pragma once

#include "model/image.h"
#include "model/sampler.h"

#include <kiln/launch.h>

typedef struct kiln_image kiln_image;

/* Adds to `support`, which starts empty. */
void kiln_image_describe_support(const kiln_context *context, kiln_image_layout layout,
                                 kiln_image_use use, kiln_image_support *support);
unsigned kiln_image_cl_type(kiln_image_layout layout);

/* `pixels` is its buffer, which outlives it. */
kiln_image *kiln_image_new(const kiln_image_form *form, bool read_only, kiln_buffer *pixels,
                           kiln_error *error);
void kiln_image_free(kiln_image *image);
bool kiln_image_copy_from(kiln_image *image, kiln_buffer *pixels, kiln_error *error);
bool kiln_image_copy_to(kiln_image *image, kiln_buffer *pixels, kiln_error *error);
kiln_arg kiln_arg_image(const kiln_image *image);

struct _cl_sampler *kiln_sampler_new(kiln_context *context, kiln_sampling sampling,
                                     kiln_error *error);
void kiln_sampler_free(struct _cl_sampler *sampler);

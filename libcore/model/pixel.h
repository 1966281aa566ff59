/* An image's format. Its array holds what the device stores, in the device's order: the levels of a
 * normalised channel, and one whole number for a packed pixel. So nothing is lost on the way. */
#pragma once

#include "model/type.h"

/* What read_imagef(), read_imagei() and read_imageui() work on, as bits of a set. */
typedef enum {
    KILN_TEXELS_REAL = 1,
    KILN_TEXELS_SIGNED = 2,
    KILN_TEXELS_UNSIGNED = 4,
} kiln_texels;

typedef struct {
    const char *name;
    const char *cl_name;
    unsigned code; /* OpenCL's */
    size_t channels;
    unsigned char from_rgba[4]; /* for each stored channel, its place in a picture's pixel */
    bool is_srgb;
} kiln_channel_order;

typedef struct {
    const char *name;
    const char *alias;
    const char *cl_name;
    unsigned code;
    kiln_scalar scalar;
    kiln_texels texels;
    struct {
        unsigned char shift, bits;
    } packed[4]; /* no bits unless the channels share one number */
} kiln_channel_type;

/* Both are NULL for what is no image. */
typedef struct {
    const kiln_channel_order *order;
    const kiln_channel_type *type;
} kiln_pixel;

enum {
    KILN_ORDER_COUNT = 19,
    KILN_CHANNEL_TYPE_COUNT = 16,
};

extern const kiln_channel_order kiln_channel_orders[KILN_ORDER_COUNT];
extern const kiln_channel_type kiln_channel_types[KILN_CHANNEL_TYPE_COUNT];

/* "r,unorm8" or "CL_R, CL_UNORM_INT8", in any letter case. */
bool kiln_pixel_parse(const char *text, kiln_pixel *pixel, kiln_error *error);
kiln_label kiln_pixel_name(kiln_pixel pixel);
/* From OpenCL's codes. Its members are NULL unless Kiln knows both. */
kiln_pixel kiln_pixel_of_codes(unsigned order, unsigned type);
/* NULL when there is none. */
const kiln_channel_order *kiln_channel_order_named(const char *name);
const kiln_channel_type *kiln_channel_type_for(kiln_texels texels, kiln_scalar scalar);

/* An element of its array. */
kiln_type kiln_pixel_element(kiln_pixel pixel);

static inline bool kiln_pixel_equal(kiln_pixel a, kiln_pixel b)
{
    return a.order == b.order && a.type == b.type;
}

static inline bool kiln_pixel_is_packed(kiln_pixel pixel)
{
    return pixel.type && pixel.type->packed[0].bits;
}

/* Whether it stores levels, which a kernel sees as fractions. */
static inline bool kiln_pixel_is_normalised(kiln_pixel pixel)
{
    return pixel.type && pixel.type->texels == KILN_TEXELS_REAL &&
           !kiln_scalar_is_real(pixel.type->scalar);
}

/* An image as plain data, and what a device allows of one. */
#pragma once

#include "model/pixel.h"

typedef enum {
    KILN_IMAGE_1D,
    KILN_IMAGE_1D_BUFFER,
    KILN_IMAGE_1D_ARRAY,
    KILN_IMAGE_2D,
    KILN_IMAGE_2D_ARRAY,
    KILN_IMAGE_3D,
} kiln_image_layout;

typedef struct {
    const char *name; /* in OpenCL C */
    kiln_image_layout layout;
    const char *cl_name;
    size_t rank;       /* of its size, where layers count as the last side */
    const char *sides; /* "a width and a height: W,H" */
    bool is_depth;
} kiln_image_kind;

/* All zeros for what is no image. */
typedef struct {
    const kiln_image_kind *kind;
    kiln_pixel pixel;
    size_t size[3];    /* zeros after the rank */
    size_t largest[3]; /* that the device allows */
} kiln_image_form;

typedef enum {
    KILN_IMAGE_READ,    /* by every kernel that takes it */
    KILN_IMAGE_WRITTEN, /* by some */
    KILN_IMAGE_UPDATED, /* read and written through one parameter */
} kiln_image_use;

typedef struct {
    size_t largest[3];
    bool has[KILN_ORDER_COUNT][KILN_CHANNEL_TYPE_COUNT];
} kiln_image_support;

/* Asks a device. */
typedef void kiln_image_query(void *user_data, kiln_image_layout layout, kiln_image_use use,
                              kiln_image_support *support);

/* NULL for a type that Kiln cannot make. */
const kiln_image_kind *kiln_image_kind_named(const char *type_name);

/* The rows in each slice or layer, where there are slices or layers of rows; else 0. */
static inline size_t kiln_image_rows(const kiln_image_form *form)
{
    return form->size[2] ? form->size[1] : 0;
}

/* "(6, 1)", for the pixel that holds this number of its array. */
kiln_label kiln_image_format_place(const kiln_image_form *form, size_t component);
/* "64×48" */
kiln_label kiln_image_format_size(const size_t size[3]);

#include "model/image.h"

#include "base/bounds.h"
#include "base/size.h"

#include <string.h>

#define LAYERS "a width, a height and a number of layers: W,H,L"

static const kiln_image_kind kinds[] = {
    {"image1d_t", KILN_IMAGE_1D, "CL_MEM_OBJECT_IMAGE1D", 1, "only a width", false},
    {"image1d_buffer_t", KILN_IMAGE_1D_BUFFER, "CL_MEM_OBJECT_IMAGE1D_BUFFER", 1, "only a width",
     false},
    {"image1d_array_t", KILN_IMAGE_1D_ARRAY, "CL_MEM_OBJECT_IMAGE1D_ARRAY", 2,
     "a width and a number of layers: W,L", false},
    {"image2d_t", KILN_IMAGE_2D, "CL_MEM_OBJECT_IMAGE2D", 2, "a width and a height: W,H", false},
    {"image2d_depth_t", KILN_IMAGE_2D, "CL_MEM_OBJECT_IMAGE2D", 2, "a width and a height: W,H",
     true},
    {"image2d_array_t", KILN_IMAGE_2D_ARRAY, "CL_MEM_OBJECT_IMAGE2D_ARRAY", 3, LAYERS, false},
    {"image2d_array_depth_t", KILN_IMAGE_2D_ARRAY, "CL_MEM_OBJECT_IMAGE2D_ARRAY", 3, LAYERS, true},
    {"image3d_t", KILN_IMAGE_3D, "CL_MEM_OBJECT_IMAGE3D", 3, "a width, a height and a depth: W,H,D",
     false},
};

const kiln_image_kind *kiln_image_kind_named(const char *type_name)
{
    for (size_t i = 0; i < KILN_LENGTH(kinds); i++)
        if (strcmp(kinds[i].name, type_name) == 0)
            return &kinds[i];
    return NULL;
}

kiln_label kiln_image_format_place(const kiln_image_form *form, size_t component)
{
    kiln_label label = {""};
    size_t rest = component / kiln_pixel_element(form->pixel).components;
    for (size_t d = 0; d < form->kind->rank; rest /= form->size[d++]) {
        const size_t used = strlen(label.text);
        kiln_print(label.text + used, sizeof label.text - used, "%s%zu%s", d ? ", " : "(",
                   rest % form->size[d], d + 1 == form->kind->rank ? ")" : "");
    }
    return label;
}

kiln_label kiln_image_format_size(const size_t size[3])
{
    kiln_label label = {""};
    for (size_t d = 0; d < kiln_shape_rank(size); d++) {
        const size_t used = strlen(label.text);
        kiln_print(label.text + used, sizeof label.text - used, "%s%zu", d ? "×" : "", size[d]);
    }
    return label;
}

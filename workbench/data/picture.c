#include "workbench/data/picture.h"

#include "base/host.h"
#include "model/colours.h"
#include "workbench/data/codec.h"
#include "workbench/data/file.h"
#include "workbench/file.h"

GBytes *kiln_picture_encode(const char *path, kiln_pixel pixel, kiln_type type, kiln_data data,
                            kiln_error *error)
{
    if (!pixel.type || !kiln_file_has_extension(path, ".png"))
        return kiln_data_file_encode(path, type, &data, error);
    if (kiln_pixel_is_normalised(pixel) && !kiln_colours_load(pixel, &data, error)) {
        kiln_pages_free(data.pages);
        return NULL;
    }
    kiln_colours_reorder(pixel, true, data.pages, data.count);
    return kiln_data_file_encode(path, kiln_pixel_colour(pixel), &data, error);
}

bool kiln_picture_check_size(const char *path, kiln_type type, size_t count, size_t columns,
                             kiln_error *error)
{
    return !kiln_file_has_extension(path, ".png") ||
           kiln_png_check_size(path, type, count, columns, error);
}

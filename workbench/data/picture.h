/* Saving an array as a picture. */
#pragma once

#include "model/data.h"
#include "model/pixel.h"

#include <glib.h>

/* As kiln_data_file_encode(), but a PNG gets the colours that an image's numbers stand for. */
GBytes *kiln_picture_encode(const char *path, kiln_pixel pixel, kiln_type type, kiln_data data,
                            kiln_error *error);
/* Refuses an array that is too wide or too tall, if `path` names a PNG. */
bool kiln_picture_check_size(const char *path, kiln_type type, size_t count, size_t columns,
                             kiln_error *error);

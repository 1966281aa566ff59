/* Between an image's stored numbers and the colours that pictures and real data hold. */
#pragma once

#include "model/data.h"
#include "model/pixel.h"

/* One number for each channel: a fraction, in a float, where the format is normalised. */
kiln_type kiln_pixel_colour(kiln_pixel pixel);
/* Between the stored order and a picture's red, green, blue and alpha. `count` is of numbers. */
void kiln_colours_reorder(kiln_pixel pixel, bool to_picture, void *values, size_t count);

/* From fractions to the nearest levels, and back. Both replace the data and release its pages. A
 * fraction outside the levels' range is refused, citing `path`. */
bool kiln_colours_store(kiln_pixel pixel, const char *path, kiln_data *data, kiln_error *error);
bool kiln_colours_load(kiln_pixel pixel, kiln_data *data, kiln_error *error);

/* The most levels by which a channel of two packed pixels differs. Spare bits do not count. */
double kiln_packed_distance(kiln_pixel pixel, uint32_t a, uint32_t b);

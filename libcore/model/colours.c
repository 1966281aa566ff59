#include "model/colours.h"

#include "base/error.h"
#include "base/host.h"

#include <math.h>
#include <string.h>

kiln_type kiln_pixel_colour(kiln_pixel pixel)
{
    return (kiln_type){.scalar = kiln_pixel_is_normalised(pixel) ? KILN_FLOAT : pixel.type->scalar,
                       .components = pixel.order->channels};
}

void kiln_colours_reorder(kiln_pixel pixel, bool to_picture, void *values, size_t count)
{
    const unsigned char *places = pixel.order->from_rgba;
    const size_t size = kiln_scalar_size(kiln_pixel_colour(pixel).scalar);
    char *at = values;
    for (size_t k = 0; places[0] != 0 && k < count; k += 4, at += 4 * size) {
        char old[4 * sizeof(float)];
        memcpy(old, at, 4 * size);
        for (size_t c = 0; c < 4; c++)
            memcpy(at + (to_picture ? places[c] : c) * size,
                   old + (to_picture ? c : places[c]) * size, size);
    }
}

/* The level of a fraction of 1. */
static double scale_of(kiln_pixel pixel, size_t channel)
{
    if (kiln_pixel_is_packed(pixel))
        return (1U << pixel.type->packed[channel].bits) - 1;
    return kiln_scalar_highest(pixel.type->scalar);
}

static double unpack(kiln_pixel pixel, uint32_t word, size_t channel)
{
    return (word >> pixel.type->packed[channel].shift) & (uint32_t)scale_of(pixel, channel);
}

double kiln_packed_distance(kiln_pixel pixel, uint32_t a, uint32_t b)
{
    double distance = 0;
    for (size_t c = 0; c < pixel.order->channels; c++)
        distance = fmax(distance, fabs(unpack(pixel, a, c) - unpack(pixel, b, c)));
    return distance;
}

static bool refuse_colour(kiln_pixel pixel, double colour, kiln_error *error)
{
    const kiln_scalar scalar = pixel.type->scalar;
    return kiln_refuse(error,
                       "%g does not fit an image of %s. Real numbers are fractions, from %d to 1: "
                       "clip them, or give the stored levels in an integer type.",
                       colour, kiln_pixel_name(pixel).text,
                       kiln_scalar_lowest(scalar) < 0 ? -1 : 0);
}

static bool store_pixel(kiln_pixel pixel, const float *colours, void *stored, kiln_error *error)
{
    const kiln_type type = kiln_pixel_element(pixel);
    const bool is_packed = kiln_pixel_is_packed(pixel);
    double numbers[4] = {0};
    for (size_t c = 0; c < pixel.order->channels; c++) {
        const double colour = colours[c];
        const double level = rint(colour * scale_of(pixel, c));
        if (!(level >= kiln_scalar_lowest(type.scalar) &&
              level <= (is_packed ? scale_of(pixel, c) : kiln_scalar_highest(type.scalar))))
            return refuse_colour(pixel, colour, error);
        numbers[is_packed ? 0 : c] += ldexp(level, pixel.type->packed[c].shift);
    }
    kiln_scalar_store(type.scalar, numbers, type.components, stored);
    return true;
}

static void load_pixel(kiln_pixel pixel, const void *stored, float *colours)
{
    const kiln_type type = kiln_pixel_element(pixel);
    double numbers[4] = {0};
    kiln_scalar_load(type.scalar, stored, type.components, numbers);
    for (size_t c = 0; c < pixel.order->channels; c++) {
        const double level =
            kiln_pixel_is_packed(pixel) ? unpack(pixel, (uint32_t)numbers[0], c) : numbers[c];
        colours[c] = (float)(level / scale_of(pixel, c));
    }
}

static bool replace(kiln_data *data, void *pages, size_t count)
{
    if (!pages)
        return false;
    kiln_pages_free(data->pages);
    data->values = data->pages = pages;
    data->count = count;
    return true;
}

bool kiln_colours_store(kiln_pixel pixel, const char *path, kiln_data *data, kiln_error *error)
{
    const kiln_type type = kiln_pixel_element(pixel);
    const size_t size = kiln_type_dense_size(type);
    const size_t channels = pixel.order->channels;
    const size_t count = data->count / channels;
    char *stored = kiln_pages_new(count * size, error);
    for (size_t k = 0; stored && k < count; k++) {
        if (store_pixel(pixel, (const float *)data->values + k * channels, stored + k * size,
                        error))
            continue;
        kiln_error_prefix(error, "%s, pixel %zu: ", path, k);
        kiln_pages_free(stored);
        return false;
    }
    return replace(data, stored, count * type.components);
}

bool kiln_colours_load(kiln_pixel pixel, kiln_data *data, kiln_error *error)
{
    const kiln_type type = kiln_pixel_element(pixel);
    const size_t size = kiln_type_dense_size(type);
    const size_t channels = pixel.order->channels;
    const size_t count = data->count / type.components;
    float *colours = kiln_pages_new(count * channels * sizeof *colours, error);
    for (size_t k = 0; colours && k < count; k++)
        load_pixel(pixel, (const char *)data->values + k * size, colours + k * channels);
    return replace(data, colours, count * channels);
}

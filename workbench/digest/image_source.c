#include "workbench/digest/image_source.h"

#include "base/host.h"
#include "base/size.h"
#include "model/colours.h"

typedef struct {
    const kiln_chunk_request *request;
    kiln_pixel pixel;
    size_t stored; /* components of a pixel */
    kiln_type colour;
    const kiln_chunk *chunk; /* as stored */
    kiln_error *error;
    bool ok;
} converter;

/* Two channels are red and green, with no blue. */
static kiln_type colour_of(kiln_pixel pixel)
{
    kiln_type type =
        kiln_pixel_is_packed(pixel) ? kiln_pixel_colour(pixel) : kiln_pixel_element(pixel);
    type.components = MAX(type.components, 3);
    return type;
}

/* A flaw stays in its pixel, which is all that a picture tells. */
static bool judge(const kiln_chunk *chunk, size_t index, size_t count, unsigned char *flaws)
{
    const converter *self = chunk->judge_data;
    const size_t channels = self->colour.components;
    if (channels == self->stored)
        return self->chunk->judge(self->chunk, index, count, flaws);
    const size_t first = index / channels, pixels = (index + count - 1) / channels + 1 - first;
    unsigned char own[KILN_JUDGED_AT_ONCE];
    if (!self->chunk->judge(self->chunk, first * self->stored, pixels * self->stored, own))
        return false;
    for (size_t k = 0, at = index; k < count; k++, at++)
        flaws[k] = at % channels < self->stored
                       ? own[(at / channels - first) * self->stored + at % channels]
                       : 0;
    return true;
}

static bool make_colours(const converter *self, size_t pixels, kiln_data *data)
{
    if (kiln_pixel_is_packed(self->pixel))
        return kiln_colours_load(self->pixel, data, self->error);
    const size_t size = kiln_scalar_size(self->colour.scalar);
    const size_t stride = kiln_type_dense_size(self->colour);
    char *colours = kiln_pages_new(pixels * stride, self->error);
    if (!colours)
        return false;
    memset(colours, 0, pixels * stride);
    const char *from = data->values;
    for (size_t i = 0; i < pixels; i++)
        for (size_t c = 0; c < self->stored; c++, from += size)
            memcpy(colours + i * stride + self->pixel.order->from_rgba[c] * size, from, size);
    data->values = data->pages = colours;
    return true;
}

static void convert(const kiln_chunk *chunk, void *user_data)
{
    converter *self = user_data;
    const size_t pixels = chunk->count / self->stored, channels = self->colour.components;
    kiln_data data = {chunk->values, .count = chunk->count};
    self->chunk = chunk;
    if (!(self->ok = self->ok && make_colours(self, pixels, &data)))
        return;
    self->request->visit(&(kiln_chunk){self->colour.scalar, data.values,
                                       chunk->first / self->stored * channels, pixels * channels,
                                       chunk->judge ? judge : NULL, self},
                         self->request->user_data);
    kiln_pages_free(data.pages);
}

static kiln_pixel pixel_of(const kiln_live_run *run, const char *array)
{
    return kiln_plan_array(run->plan, array)->image.pixel;
}

static bool visit(const void *run, const kiln_chunk_request *request, kiln_error *error)
{
    const kiln_pixel pixel = pixel_of(run, request->array);
    converter self = {request,          pixel,          kiln_pixel_element(pixel).components,
                      colour_of(pixel), .error = error, .ok = true};
    const size_t channels = self.colour.components;
    const kiln_chunk_request stored = {request->array,
                                       request->before_run,
                                       request->first / channels * self.stored,
                                       (request->count + channels - 1) / channels * self.stored,
                                       convert,
                                       &self};
    return kiln_live_visit(run, &stored, error) && self.ok;
}

void kiln_digest_source_in_colour(kiln_digest_source *source, const char *array)
{
    const kiln_pixel pixel = pixel_of(source->data, array);
    if (!pixel.order || (!kiln_pixel_is_packed(pixel) && pixel.order->channels != 2 &&
                         pixel.order->from_rgba[0] == 0))
        return;
    source->visit = visit;
    source->info.type = colour_of(pixel);
}

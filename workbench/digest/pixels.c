#include "workbench/digest/pixels.h"

#include "base/bounds.h"
#include "base/error.h"
#include "base/host.h"
#include "model/layout.h"
#include "workbench/data/codec.h"
#include "workbench/digest/image_source.h"

#include <math.h>

enum {
    BLOCK = 1024,
    WHITE = 255,
};

typedef struct {
    double black;
    double white;
    size_t components; /* of the array, in one pixel */
    size_t channels;   /* the first so many are shown */
    size_t width;
    size_t height;
    guint8 *samples;
} canvas;

/* Bytes up to 1 are flags, which would all look black. */
static bool holds_shades(const kiln_digest *values)
{
    if (kiln_scalar_is_real(values->scalar))
        return !(values->lowest < 0 || values->highest > 1);
    return values->scalar == KILN_UCHAR && values->highest > 1;
}

/* As in a plot, a fourth component is left out: it is often padding, and no opacity. */
static canvas choose_shades(const kiln_digest *values, kiln_type type)
{
    const size_t components = kiln_digest_channels(type);
    const bool is_kept = holds_shades(values);
    const double white = kiln_scalar_is_real(type.scalar) ? 1 : WHITE;
    return (canvas){is_kept ? 0 : values->lowest, is_kept ? white : values->highest, components,
                    .channels = MIN(components, 3)};
}

/* A line too long for one row is folded into a square. */
static void choose_size(canvas *self, const kiln_array_info *info)
{
    const size_t side_by_side = info->type.components / self->components;
    const size_t pixels = info->count * side_by_side;
    self->width = info->columns ? info->columns * side_by_side : MAX(pixels, 1);
    if (self->width > KILN_MAX_IMAGE_SIDE && self->width == pixels)
        self->width = (size_t)ceil(sqrt((double)pixels));
    self->height = (pixels + self->width - 1) / self->width;
}

/* Halved, since the distance between two doubles may be too large for one. */
static guint8 shade_of(const canvas *self, double value)
{
    const double share = (value / 2 - self->black / 2) / (self->white / 2 - self->black / 2);
    return share > 0 ? (guint8)lround(MIN(share, 1) * WHITE) : 0;
}

static void paint(const kiln_chunk *chunk, void *user_data)
{
    const canvas *self = user_data;
    const size_t size = kiln_scalar_size(chunk->scalar);
    double numbers[BLOCK];
    for (size_t done = 0; done < chunk->count; done += BLOCK) {
        const size_t count = MIN(BLOCK, chunk->count - done);
        kiln_scalar_load(chunk->scalar, (const char *)chunk->values + done * size, count, numbers);
        for (size_t k = 0, index = chunk->first + done; k < count; k++, index++)
            if (index % self->components < self->channels)
                self->samples[index / self->components * self->channels +
                              index % self->components] = shade_of(self, numbers[k]);
    }
}

static GBytes *encode(canvas *self, const kiln_digest_source *source, const kiln_array_file *wanted,
                      kiln_error *error)
{
    const size_t count = self->width * self->height * self->channels;
    if (!(self->samples = kiln_pages_new(count, error)))
        return NULL;
    memset(self->samples, 0, count);
    const kiln_chunk_request all = {wanted->array, wanted->before_run, 0, SIZE_MAX / 2, paint,
                                    self};
    const kiln_data data = {self->samples, count, .columns = self->width};
    const kiln_type type = {KILN_UCHAR, .components = self->channels};
    GBytes *file = source->visit(source->data, &all, error)
                       ? kiln_png_encode(wanted->path, type, &data, error)
                       : NULL;
    kiln_pages_free(self->samples);
    return file;
}

GBytes *kiln_pixels_encode(const kiln_live_run *run, const kiln_array_file *wanted, GString *legend,
                           kiln_error *error)
{
    const kiln_digest_request line = {wanted->array, KILN_DIGEST_LINE,
                                      .before_run = wanted->before_run};
    kiln_digest_source source;
    if (!kiln_digest_source_of(run, wanted->array, &source, error))
        return NULL;
    if (kiln_type_field_count(source.info.type)) {
        (void)kiln_refuse(error, "%s holds structs. For a picture, choose one of its fields.",
                          wanted->array);
        return NULL;
    }
    kiln_digest_source_in_colour(&source, wanted->array);
    g_autoptr(kiln_digest) values = kiln_digest_reduce(&source, &line, error);
    if (!values)
        return NULL;
    canvas self = choose_shades(values, source.info.type);
    choose_size(&self, &source.info);
    g_string_printf(legend, "%s × %s pixels", kiln_format_count(self.width).text,
                    kiln_format_count(self.height).text);
    if (self.black < self.white)
        g_string_append_printf(legend, ", from %.4g (black) to %.4g (white)", self.black,
                               self.white);
    return encode(&self, &source, wanted, error);
}

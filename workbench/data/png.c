/* PNG images. Samples are taken as they are stored, whatever gamma or profile the file declares. */
#include "base/bounds.h"
#include "base/error.h"
#include "base/host.h"
#include "workbench/data/codec.h"

#include <math.h>
#include <png.h>

enum {
    BLOCK = 1024, /* samples converted at a time */
    SIGNATURE_BYTES = 8,
    BEST_DEFLATE_RATIO = 1032,
};

/* It lives in the caller of each function that sets libpng's jump, which leaves it intact. */
typedef struct {
    const char *name;
    kiln_error *error;
    size_t width, height, channels;
    kiln_scalar sample; /* KILN_UCHAR or KILN_USHORT */
    png_bytep samples;
    const png_byte *unread;
    size_t unread_size;
} picture;

static size_t sample_count(const picture *self)
{
    return self->width * self->height * self->channels;
}

static png_bytep row_at(const picture *self, size_t y)
{
    return self->samples + y * self->width * self->channels * kiln_scalar_size(self->sample);
}

/* What a sample holds for each 1 in an array of `scalar`. */
static double scale_of(kiln_scalar sample, kiln_scalar scalar)
{
    return kiln_scalar_is_real(scalar) ? kiln_scalar_highest(sample) : 1;
}

static bool check_channels(const char *name, kiln_type type, kiln_error *error)
{
    return type.components <= 4 ||
           kiln_refuse(error, "%s: a pixel has 1 to 4 components, and each %s has %zu.", name,
                       kiln_type_name(type).text, type.components);
}

static bool check_sides(const picture *self)
{
    return (self->width <= KILN_MAX_IMAGE_SIDE && self->height <= KILN_MAX_IMAGE_SIDE) ||
           kiln_refuse(self->error, "%s: the image is %zu × %zu, and the limit is %s each way.",
                       self->name, self->width, self->height,
                       kiln_format_count(KILN_MAX_IMAGE_SIDE).text);
}

static G_NORETURN void on_error(png_structp png, const char *cause)
{
    const picture *self = png_get_error_ptr(png);
    (void)kiln_refuse(self->error, "Could not %s %s: %s.", self->unread ? "read" : "write",
                      self->name, cause);
    png_longjmp(png, 1);
}

static void ignore_warning(G_GNUC_UNUSED png_structp png, G_GNUC_UNUSED const char *text)
{
}

static void supply_bytes(png_structp png, png_bytep bytes, size_t size)
{
    picture *self = png_get_io_ptr(png);
    if (size > self->unread_size)
        png_error(png, "it is cut short");
    memcpy(bytes, self->unread, size);
    self->unread += size;
    self->unread_size -= size;
}

static void ask_for_samples(png_structp png, const picture *self)
{
    png_set_expand(png);
    if (self->sample == KILN_UCHAR)
        png_set_scale_16(png);
    else if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
        png_set_swap(png);
    if (self->channels >= 3)
        png_set_gray_to_rgb(png);
    else
        png_set_rgb_to_gray(png, PNG_ERROR_ACTION_NONE, -1, -1);
    if (self->channels % 2 == 0)
        png_set_add_alpha(png, UINT16_MAX, PNG_FILLER_AFTER);
    else
        png_set_strip_alpha(png);
}

static bool read_header(png_structp png, png_infop info, picture *self, kiln_scalar scalar)
{
    png_set_read_fn(png, self, supply_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);         /* ours is clearer */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); /* all but the pixels */
    png_read_info(png, info);
    self->width = png_get_image_width(png, info);
    self->height = png_get_image_height(png, info);
    const bool keeps_16_bits = kiln_scalar_is_real(scalar) || scalar == KILN_USHORT;
    self->sample = png_get_bit_depth(png, info) == 16 && keeps_16_bits ? KILN_USHORT : KILN_UCHAR;
    if (!check_sides(self))
        return false;
    if (png_get_rowbytes(png, info) * self->height / BEST_DEFLATE_RATIO > self->unread_size)
        png_error(png, "it is cut short"); /* known before any memory is spent */
    return true;
}

/* The pages have room for the array as well, into which widen() turns the samples. */
static bool read_samples(png_structp png, png_infop info, picture *self, kiln_scalar scalar)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    if (!read_header(png, info, self, scalar))
        return false;
    self->samples =
        kiln_codec_pages(self->name, sample_count(self), kiln_scalar_size(scalar), self->error);
    if (!self->samples)
        return false;
    ask_for_samples(png, self);
    const int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    if (png_get_rowbytes(png, info) != (size_t)(row_at(self, 1) - self->samples))
        png_error(png, "libpng cannot convert its pixels");
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < self->height; y++)
            png_read_row(png, row_at(self, y), NULL);
    png_read_end(png, NULL);
    return true;
}

/* In place and from the end, since no value is narrower than its sample. */
static bool widen(const picture *self, kiln_scalar scalar)
{
    const double scale = scale_of(self->sample, scalar);
    double numbers[BLOCK];
    for (size_t first = sample_count(self); first > 0 && scalar != self->sample;) {
        const size_t length = MIN(BLOCK, first);
        first -= length;
        kiln_scalar_load(self->sample, self->samples + first * kiln_scalar_size(self->sample),
                         length, numbers);
        for (size_t k = 0; k < length; k++)
            numbers[k] /= scale;
        const size_t stored = kiln_scalar_store(scalar, numbers, length,
                                                self->samples + first * kiln_scalar_size(scalar));
        if (stored < length)
            return kiln_refuse(self->error, "%s, index %zu: %s does not fit the type %s.",
                               self->name, first + stored, kiln_format_number(numbers[stored]).text,
                               kiln_scalar_name(scalar));
    }
    return true;
}

bool kiln_png_decode(const char *name, const void *bytes, size_t size, kiln_type type,
                     kiln_data *data, kiln_error *error)
{
    if (size < SIGNATURE_BYTES || png_sig_cmp(bytes, 0, SIGNATURE_BYTES) != 0)
        return kiln_refuse(error, "%s is not a PNG image.", name);
    if (!check_channels(name, type, error))
        return false;
    picture self = {name, error, .channels = type.components, .unread = bytes, .unread_size = size};
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &self, on_error, ignore_warning);
    png_infop info = png_create_info_struct(png);
    const bool ok = info ? read_samples(png, info, &self, type.scalar) && widen(&self, type.scalar)
                         : kiln_fail_memory(error);
    png_destroy_read_struct(&png, &info, NULL);
    if (ok)
        *data = (kiln_data){self.samples, sample_count(&self), self.width, .pages = self.samples};
    else
        kiln_pages_free(self.samples);
    return ok;
}

static bool read_form(png_structp png, png_infop info, picture *self, kiln_data_form *form)
{
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_read_fn(png, self, supply_bytes);
    png_read_info(png, info);
    png_set_expand(png);
    png_read_update_info(png, info);
    const size_t channels = png_get_channels(png, info);
    *form = (kiln_data_form){
        png_get_bit_depth(png, info) == 16 ? KILN_USHORT : KILN_UCHAR,
        channels > 1 ? 3 : 2,
        {png_get_image_height(png, info), png_get_image_width(png, info), channels},
        .is_picture = true};
    return true;
}

bool kiln_png_describe(const void *head, size_t size, kiln_data_form *form)
{
    picture self = {"", .unread = head, .unread_size = size};
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, &self, on_error, ignore_warning);
    png_infop info = png_create_info_struct(png);
    const bool ok = info && read_form(png, info, &self, form);
    png_destroy_read_struct(&png, &info, NULL);
    return ok;
}

/* Whether each value is one that samples of this size read as. */
static bool is_exact_in(kiln_scalar sample, kiln_scalar scalar, const kiln_data *data)
{
    const double scale = scale_of(sample, scalar);
    for (size_t k = 0; k < data->count; k++) {
        double number = 0;
        kiln_scalar_load(scalar, (const char *)data->values + k * kiln_scalar_size(scalar), 1,
                         &number);
        const double level = number * scale;
        if (!(level >= 0 && level <= kiln_scalar_highest(sample) &&
              fabs(level - rint(level)) <= level * kiln_scalar_epsilon(scalar)))
            return false;
    }
    return true;
}

/* 16 bits only where they keep exactly what 8 would lose. A half is too coarse to tell. */
static kiln_scalar choose_sample(kiln_scalar scalar, const kiln_data *data)
{
    const bool can_tell = scalar == KILN_USHORT || scalar == KILN_FLOAT || scalar == KILN_DOUBLE;
    return can_tell && !is_exact_in(KILN_UCHAR, scalar, data) &&
                   is_exact_in(KILN_USHORT, scalar, data)
               ? KILN_USHORT
               : KILN_UCHAR;
}

static void narrow(const picture *self, kiln_scalar scalar, const char *values)
{
    const double scale = scale_of(self->sample, scalar);
    double numbers[BLOCK];
    for (size_t first = 0; first < sample_count(self); first += BLOCK) {
        const size_t length = MIN(BLOCK, sample_count(self) - first);
        kiln_scalar_load(scalar, values + first * kiln_scalar_size(scalar), length, numbers);
        for (size_t k = 0; k < length; k++)
            numbers[k] = numbers[k] * scale + 0.5; /* storing clamps, and drops the fraction */
        kiln_scalar_store(self->sample, numbers, length,
                          self->samples + first * kiln_scalar_size(self->sample));
    }
}

static void collect_bytes(png_structp png, png_bytep bytes, size_t size)
{
    g_string_append_len(png_get_io_ptr(png), (const char *)bytes, (gssize)size);
}

static void flush_nothing(G_GNUC_UNUSED png_structp png)
{
}

static bool write_samples(png_structp png, png_infop info, const picture *self, GString *file)
{
    static const int colours[] = {PNG_COLOR_TYPE_GRAY, PNG_COLOR_TYPE_GRAY_ALPHA,
                                  PNG_COLOR_TYPE_RGB, PNG_COLOR_TYPE_RGB_ALPHA};
    if (setjmp(png_jmpbuf(png)))
        return false;
    png_set_write_fn(png, file, collect_bytes, flush_nothing);
    png_set_IHDR(png, info, (png_uint_32)self->width, (png_uint_32)self->height,
                 self->sample == KILN_USHORT ? 16 : 8, colours[self->channels - 1],
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_write_info(png, info);
    if (G_BYTE_ORDER == G_LITTLE_ENDIAN)
        png_set_swap(png);
    for (size_t y = 0; y < self->height; y++)
        png_write_row(png, row_at(self, y));
    png_write_end(png, NULL);
    return true;
}

/* A 1-D array is one row. A vector too wide for a pixel is as many grey pixels, side by side. */
static bool lay_out(picture *self, kiln_type type, size_t count, size_t columns)
{
    const size_t elements = columns ? columns : count;
    self->channels = type.components > 4 && !type.opaque ? 1 : type.components;
    self->width = elements * (type.components / self->channels);
    self->height = count / elements;
    if (self->channels > 4)
        return check_channels(self->name, type, self->error);
    if (check_sides(self))
        return true;
    if (!columns)
        kiln_error_append(self->error, " To fold the array into rows, give it a count of W,H.");
    return false;
}

bool kiln_png_check_size(const char *name, kiln_type type, size_t count, size_t columns,
                         kiln_error *error)
{
    return lay_out(&(picture){.name = name, .error = error}, type, count, columns);
}

static bool make_samples(picture *self, kiln_type type, const kiln_data *data)
{
    if (!lay_out(self, type, data->count / type.components, data->columns))
        return false;
    self->sample = choose_sample(type.scalar, data);
    self->samples =
        kiln_codec_pages(self->name, data->count, kiln_scalar_size(self->sample), self->error);
    if (self->samples)
        narrow(self, type.scalar, data->values);
    return self->samples != NULL;
}

GBytes *kiln_png_encode(const char *name, kiln_type type, const kiln_data *data, kiln_error *error)
{
    picture self = {.name = name, .error = error};
    if (!make_samples(&self, type, data))
        return NULL;
    g_autoptr(GString) file = g_string_new(NULL);
    png_structp png =
        png_create_write_struct(PNG_LIBPNG_VER_STRING, &self, on_error, ignore_warning);
    png_infop info = png_create_info_struct(png);
    const bool ok = info ? write_samples(png, info, &self, file) : kiln_fail_memory(error);
    png_destroy_write_struct(&png, &info);
    kiln_pages_free(self.samples);
    return ok ? g_string_free_to_bytes(g_steal_pointer(&file)) : NULL;
}

/* Paints a picture, and outlines its mismatches so that even one pixel is seen. */
#include "workbench/plot/layout.h"

#include <math.h>

#define SHADES 256
#define SMALLEST_OUTLINE 9.0
#define OPAQUE 0xff000000U

static uint32_t premultiplied(const uint8_t *rgba)
{
    const uint32_t alpha = rgba[3];
    return alpha << 24 | rgba[0] * alpha / 255 << 16 | rgba[1] * alpha / 255 << 8 |
           rgba[2] * alpha / 255;
}

static uint32_t pixel_at(const kiln_figure *figure, const kiln_rgb *shades, size_t index)
{
    const kiln_picture *picture = &figure->plot->picture;
    if (picture->mismatches && picture->mismatches[index])
        return OPAQUE | figure->theme->fault;
    if (!picture->values)
        return premultiplied(picture->rgba + 4 * index);
    const double fraction = kiln_scale_fraction(&figure->colour, picture->values[index]);
    return OPAQUE | (isnan(fraction) ? figure->theme->missing
                                     : shades[(size_t)(CLAMP(fraction, 0, 1) * (SHADES - 1))]);
}

cairo_surface_t *kiln_picture_pixels(const kiln_figure *figure)
{
    const kiln_picture *picture = &figure->plot->picture;
    kiln_rgb shades[SHADES];
    for (size_t i = 0; i < SHADES; i++)
        shades[i] =
            kiln_figure_shade(figure, kiln_scale_value(&figure->colour, (double)i / (SHADES - 1)));
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)picture->width, (int)picture->height);
    uint32_t *pixels = (void *)cairo_image_surface_get_data(surface);
    for (size_t i = 0; pixels && i < picture->width * picture->height; i++)
        pixels[i] = pixel_at(figure, shades, i);
    cairo_surface_mark_dirty(surface);
    return surface;
}

kiln_box kiln_picture_box(const kiln_figure *figure)
{
    const kiln_interval columns = kiln_picture_columns(&figure->plot->picture);
    const kiln_interval rows = kiln_picture_rows(&figure->plot->picture);
    const double x = kiln_figure_x(figure, columns.low), y = kiln_figure_y(figure, rows.low);
    return (kiln_box){x, y, kiln_figure_x(figure, columns.high) - x,
                      kiln_figure_y(figure, rows.high) - y};
}

/* Averages samples that share a pixel: skipping some would hide thin lines and invent patterns. */
static cairo_surface_t *shrunk_to_fit(cairo_surface_t *pixels, cairo_t *cr, kiln_box box)
{
    double density_x = 1, density_y = 1;
    cairo_surface_get_device_scale(cairo_get_target(cr), &density_x, &density_y);
    cairo_user_to_device_distance(cr, &box.width, &box.height);
    const double across = cairo_image_surface_get_width(pixels);
    const double down = cairo_image_surface_get_height(pixels);
    const double width = CLAMP(floor(box.width * density_x), 1, across);
    const double height = CLAMP(floor(box.height * density_y), 1, down);
    if (width == across && height == down)
        return cairo_surface_reference(pixels);
    cairo_surface_t *small =
        cairo_image_surface_create(CAIRO_FORMAT_ARGB32, (int)width, (int)height);
    cairo_t *small_cr = cairo_create(small);
    cairo_scale(small_cr, width / across, height / down);
    cairo_set_source_surface(small_cr, pixels, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(small_cr), CAIRO_FILTER_GOOD);
    cairo_pattern_set_extend(cairo_get_source(small_cr), CAIRO_EXTEND_PAD);
    cairo_paint(small_cr);
    cairo_destroy(small_cr);
    return small;
}

static void paint_pixels(const kiln_figure *figure, cairo_t *cr)
{
    const kiln_box box = kiln_picture_box(figure);
    if (!(box.width > 0 && box.height > 0))
        return;
    cairo_surface_t *pixels = shrunk_to_fit(figure->pixels, cr, box);
    const double width = cairo_image_surface_get_width(pixels);
    const double height = cairo_image_surface_get_height(pixels);
    cairo_save(cr);
    cairo_translate(cr, box.x, box.y);
    cairo_scale(cr, box.width / width, box.height / height);
    cairo_set_source_surface(cr, pixels, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cr), CAIRO_FILTER_NEAREST);
    cairo_pattern_set_extend(cairo_get_source(cr), CAIRO_EXTEND_PAD);
    cairo_rectangle(cr, 0, 0, width, height);
    cairo_fill(cr);
    cairo_restore(cr);
    cairo_surface_destroy(pixels);
}

/* Viewers blur an SVG's small images as they enlarge them, so it gets one of the area's size. */
static void paint_enlarged(const kiln_figure *figure, cairo_t *cr)
{
    const kiln_box area = figure->area;
    const int width = (int)ceil(area.width * figure->zoom);
    const int height = (int)ceil(area.height * figure->zoom);
    cairo_surface_t *large = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, width, height);
    cairo_t *large_cr = cairo_create(large);
    cairo_scale(large_cr, width / area.width, height / area.height);
    cairo_translate(large_cr, -area.x, -area.y);
    paint_pixels(figure, large_cr);
    cairo_destroy(large_cr);

    cairo_save(cr);
    cairo_translate(cr, area.x, area.y);
    cairo_scale(cr, area.width / width, area.height / height);
    cairo_set_source_surface(cr, large, 0, 0);
    cairo_paint(cr);
    cairo_restore(cr);
    cairo_surface_destroy(large);
}

/* Samples are gathered into tiles large enough to see, with an empty tile all around. */
typedef struct {
    size_t samples_across, samples_down;
    size_t across, down;
    bool *faulty;
} tile_grid;

static tile_grid gather_mismatches(const kiln_picture *picture, kiln_box box)
{
    tile_grid grid = {
        .samples_across =
            (size_t)ceil(SMALLEST_OUTLINE * (double)picture->width / MAX(box.width, 1)),
        .samples_down =
            (size_t)ceil(SMALLEST_OUTLINE * (double)picture->height / MAX(box.height, 1)),
    };
    grid.across = (picture->width - 1) / grid.samples_across + 3;
    grid.down = (picture->height - 1) / grid.samples_down + 3;
    grid.faulty = g_new0(bool, grid.across *grid.down);
    for (size_t y = 0; y < picture->height; y++)
        for (size_t x = 0; x < picture->width; x++)
            if (picture->mismatches[y * picture->width + x])
                grid.faulty[(y / grid.samples_down + 1) * grid.across + x / grid.samples_across +
                            1] = true;
    return grid;
}

static double tile_edge(size_t tile, size_t samples_in_tile, size_t samples, double length)
{
    return (double)MIN((tile - 1) * samples_in_tile, samples) / (double)samples * length;
}

static void outline_mismatches(const kiln_figure *figure, cairo_t *cr)
{
    const kiln_picture *picture = &figure->plot->picture;
    const kiln_box box = kiln_picture_box(figure);
    const tile_grid grid = gather_mismatches(picture, box);
    for (size_t row = 1; row < grid.down; row++) {
        const double y = box.y + tile_edge(row, grid.samples_down, picture->height, box.height);
        const double y1 =
            box.y + tile_edge(row + 1, grid.samples_down, picture->height, box.height);
        for (size_t column = 1; column < grid.across; column++) {
            const bool *tile = grid.faulty + row * grid.across + column;
            const double x =
                box.x + tile_edge(column, grid.samples_across, picture->width, box.width);
            if (*tile != *(tile - 1)) {
                cairo_move_to(cr, x, y);
                cairo_line_to(cr, x, y1);
            }
            if (*tile != *(tile - grid.across)) {
                cairo_move_to(cr, x, y);
                cairo_line_to(
                    cr,
                    box.x + tile_edge(column + 1, grid.samples_across, picture->width, box.width),
                    y);
            }
        }
    }
    g_free(grid.faulty);
    kiln_stroke_contrasting(cr);
}

void kiln_paint_picture(const kiln_figure *figure, cairo_t *cr)
{
    const kiln_box area = figure->area;
    cairo_save(cr);
    cairo_rectangle(cr, area.x, area.y, area.width, area.height);
    cairo_clip(cr);
    if (cairo_surface_get_type(cairo_get_target(cr)) == CAIRO_SURFACE_TYPE_SVG)
        paint_enlarged(figure, cr);
    else
        paint_pixels(figure, cr);
    if (figure->plot->picture.mismatches)
        outline_mismatches(figure, cr);
    cairo_restore(cr);
}

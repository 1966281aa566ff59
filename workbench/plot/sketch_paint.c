/* Paints a diagram's shapes. */
#include "workbench/plot/layout.h"

#include <math.h>

#define BODY_SIZE 13.0 /* of KILN_FONT_BODY. Scaling one font is quicker than loading many */
#define VERMILION 5

static kiln_rgb blend(kiln_rgb paper, kiln_rgb colour, double share)
{
    kiln_rgb mixed = 0;
    for (unsigned shift = 0; shift < 24; shift += 8)
        mixed |= (kiln_rgb)lround((paper >> shift & 0xff) * (1 - share) +
                                  (colour >> shift & 0xff) * share)
                 << shift;
    return mixed;
}

/* Blue against orange, and solid against pale, so that neither depends on telling hues apart. */
kiln_rgb kiln_ink_colour(const kiln_theme *theme, kiln_ink ink)
{
    switch (ink) {
    case KILN_INK_QUIET: return theme->quiet_text;
    case KILN_INK_IDLE: return blend(theme->background, theme->missing, 0.7);
    case KILN_INK_GOOD: return theme->series[0];
    case KILN_INK_GOOD_WASH: return blend(theme->background, theme->series[0], 0.3);
    case KILN_INK_BAD: return theme->series[VERMILION];
    case KILN_INK_BAD_WASH: return blend(theme->background, theme->series[VERMILION], 0.62);
    case KILN_INK_BAD_HINT: return blend(theme->background, theme->series[VERMILION], 0.2);
    default: return theme->text;
    }
}

static void paint_box(const kiln_theme *theme, const kiln_shape *shape, cairo_t *cr)
{
    const kiln_box box = shape->box;
    if (shape->ink) {
        cairo_rectangle(cr, box.x, box.y, box.width, box.height);
        kiln_set_colour(cr, kiln_ink_colour(theme, shape->ink), 1);
        cairo_fill(cr);
    }
    if (shape->edge) {
        cairo_rectangle(cr, box.x, box.y, box.width, box.height);
        kiln_set_colour(cr, kiln_ink_colour(theme, shape->edge), 1);
        cairo_set_line_width(cr, shape->size);
        cairo_stroke(cr);
    }
}

static void paint_link(const kiln_theme *theme, const kiln_shape *shape, cairo_t *cr)
{
    const double length = hypot(shape->box.width, shape->box.height);
    const double head = shape->kind == KILN_SHAPE_ARROW ? fmin(3 + 2.5 * shape->size, length) : 0;
    cairo_save(cr);
    cairo_translate(cr, kiln_box_right(shape->box), kiln_box_bottom(shape->box));
    cairo_rotate(cr, atan2(shape->box.height, shape->box.width));
    cairo_move_to(cr, 0, 0);
    for (int side = 1; side >= -1; side -= 2) {
        const double across[] = {head * 0.42, shape->size / 2, shape->size / 2};
        for (int i = side > 0 ? 0 : 2; i >= 0 && i < 3; i += side)
            cairo_line_to(cr, i == 2 ? -length : -head, side * across[i]);
    }
    kiln_set_colour(cr, kiln_ink_colour(theme, shape->ink), 1);
    cairo_fill(cr);
    cairo_restore(cr);
}

static void paint_text(const kiln_figure *figure, const kiln_shape *shape, cairo_t *cr)
{
    kiln_caption caption = kiln_caption_new(figure, shape->text, KILN_FONT_BODY, INFINITY, 0);
    const double along =
        shape->kind == KILN_SHAPE_TEXT ? 0.5 : shape->kind == KILN_SHAPE_TEXT_BEFORE;
    caption.box.x = -along * caption.box.width;
    caption.box.y = -caption.box.height / 2;
    caption.colour = kiln_ink_colour(figure->theme, shape->ink);
    if (shape->ink == KILN_INK_GOOD || shape->ink == KILN_INK_BAD)
        caption.colour = kiln_rgb_ink_on(caption.colour);
    cairo_save(cr);
    cairo_translate(cr, shape->box.x, shape->box.y);
    cairo_scale(cr, shape->size / BODY_SIZE, shape->size / BODY_SIZE);
    kiln_caption_paint(figure, &caption, cr);
    cairo_restore(cr);
    kiln_caption_clear(&caption);
}

void kiln_paint_sketch(const kiln_figure *figure, cairo_t *cr)
{
    for (kiln_shape_kind kind = KILN_SHAPE_BOX; kind <= KILN_SHAPE_TEXT_BEFORE; kind++) {
        for (guint i = 0; i < figure->sketch->shapes->len; i++) {
            const kiln_shape *shape = kiln_sketch_shape(figure->sketch, i);
            if (shape->kind != kind)
                continue;
            if (kind == KILN_SHAPE_BOX)
                paint_box(figure->theme, shape, cr);
            else if (kind < KILN_SHAPE_TEXT)
                paint_link(figure->theme, shape, cr);
            else
                paint_text(figure, shape, cr);
        }
    }
}

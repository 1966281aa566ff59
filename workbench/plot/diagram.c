/* Shares the canvas out for a diagram: what it is of, its point in large letters, the drawing, and
 * the footnote. */
#include "workbench/plot/layout.h"

#include <math.h>

#define LEAST_WIDTH 450.0
#define LEAST_HEIGHT 235.0
#define AMPLE_WIDTH 680.0
#define AMPLE_HEIGHT 350.0

/* Unlike a chart, it grows with the canvas, to be read from the back of a room. */
double kiln_diagram_zoom(double width, double height, double text_scale)
{
    return fmax(fmin(text_scale, fmin(width / LEAST_WIDTH, height / LEAST_HEIGHT)),
                fmin(width / AMPLE_WIDTH, height / AMPLE_HEIGHT));
}

static void add_heading(kiln_figure *figure, kiln_box *room, double width)
{
    const kiln_plot *plot = figure->plot;
    const kiln_caption title = kiln_caption_new(figure, plot->title, KILN_FONT_BODY, width, 1);
    const bool is_long = kiln_text_width(figure, plot->subtitle, KILN_FONT_HEADLINE) > width;
    kiln_caption point = kiln_caption_new(figure, plot->subtitle,
                                          is_long ? KILN_FONT_TITLE : KILN_FONT_HEADLINE, width, 1);
    point.colour = kiln_ink_colour(figure->theme, plot->diagram->tone);
    const double height = KILN_LINE + 30; /* whatever the font, so that neighbours line up */
    kiln_figure_place(figure, title, room->x, room->y, 0, 0);
    kiln_figure_place(figure, point, room->x, room->y + (title.box.height + height) / 2, 0, 0.5);
    room->y += height + 2;
    room->height -= height + 2;
}

static void add_footnote(kiln_figure *figure, kiln_box *room)
{
    const kiln_caption note =
        kiln_caption_new(figure, figure->plot->footnote, KILN_FONT_SMALL, room->width, 1);
    pango_layout_set_ellipsize(note.layout, PANGO_ELLIPSIZE_END);
    kiln_figure_place(figure, note, room->x, kiln_box_bottom(*room), 0, 1);
    room->height -= KILN_LINE;
}

void kiln_lay_out_diagram(kiln_figure *figure, kiln_box room, double corner_width)
{
    add_heading(figure, &room, room.width - fmin(corner_width, room.width / 2));
    if (figure->plot->footnote)
        add_footnote(figure, &room);
    figure->area = room;
    figure->sketch = kiln_sketch_new();
    figure->plot->diagram->draw(figure->plot->diagram, room, figure->sketch);
}

const kiln_shape *kiln_figure_shape_at(const kiln_figure *figure, double x, double y)
{
    for (guint i = figure->sketch->shapes->len; i-- > 0;) {
        const kiln_shape *shape = kiln_sketch_shape(figure->sketch, i);
        if (shape->kind == KILN_SHAPE_BOX && shape->text &&
            kiln_box_contains(shape->box, (kiln_box){x, y, 0, 0}))
            return shape;
    }
    return NULL;
}

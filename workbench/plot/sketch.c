#include "workbench/plot/sketch.h"

#include <math.h>

#define DIGIT_WIDTH 0.6 /* of the text's size */
#define LETTER_WIDTH 0.52
#define LARGEST_TEXT 17.0
#define KEY 11.0

kiln_sketch *kiln_sketch_new(void)
{
    kiln_sketch *sketch = g_new(kiln_sketch, 1);
    *sketch =
        (kiln_sketch){g_array_new(FALSE, FALSE, sizeof(kiln_shape)), g_string_chunk_new(4096)};
    return sketch;
}

void kiln_sketch_free(kiln_sketch *sketch)
{
    g_array_unref(sketch->shapes);
    g_string_chunk_free(sketch->texts);
    g_free(sketch);
}

const char *kiln_sketch_print(kiln_sketch *sketch, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    return g_string_chunk_insert(sketch->texts, text);
}

void kiln_sketch_add(kiln_sketch *sketch, kiln_shape shape)
{
    g_array_append_val(sketch->shapes, shape);
}

void kiln_sketch_label(kiln_sketch *sketch, kiln_shape_kind kind, double x, double y,
                       const char *text)
{
    kiln_sketch_add(sketch, (kiln_shape){kind,
                                         {x, y, 0, 0},
                                         KILN_INK_QUIET,
                                         .size = KILN_SKETCH_TEXT,
                                         g_string_chunk_insert(sketch->texts, text)});
}

double kiln_sketch_width(size_t letters, double size)
{
    return (double)letters * DIGIT_WIDTH * size;
}

double kiln_sketch_fit(size_t letters, kiln_box box)
{
    const double across = (box.width * 0.94 - 1) / kiln_sketch_width(MAX(letters, 1), 1);
    const double size = fmin(fmin(across, box.height * 0.6 + 3), LARGEST_TEXT);
    return size >= KILN_SKETCH_LEAST_TEXT ? size : 0;
}

void kiln_sketch_inscribe(kiln_sketch *sketch, const kiln_shape *box, double size, const char *text)
{
    const kiln_box at = box->box;
    const kiln_ink ink = box->ink == KILN_INK_GOOD || box->ink == KILN_INK_BAD ? box->ink
                         : box->ink == KILN_INK_IDLE                           ? KILN_INK_QUIET
                                                                               : KILN_INK_TEXT;
    if (size > 0)
        kiln_sketch_add(sketch, (kiln_shape){KILN_SHAPE_TEXT,
                                             {at.x + at.width / 2, at.y + at.height / 2, 0, 0},
                                             ink,
                                             .size = size,
                                             g_string_chunk_insert(sketch->texts, text)});
}

size_t kiln_sketch_stride(double pitch, double needed)
{
    size_t stride = 1;
    while (stride < G_MAXINT && (double)stride * pitch < needed)
        stride *= 2;
    return stride;
}

void kiln_sketch_legend(kiln_sketch *sketch, kiln_box *room, const kiln_shape *keys, size_t count)
{
    room->height -= KILN_SKETCH_LINE + 2;
    const double y = room->y + room->height + 2 + KILN_SKETCH_LINE / 2;
    double x = room->x;
    for (const kiln_shape *key = keys; key < keys + count; key++) {
        const double width =
            key->text ? KEY + 4 + (double)strlen(key->text) * LETTER_WIDTH * KILN_SKETCH_TEXT : 0;
        if (!key->text || x + width > room->x + room->width)
            continue;
        kiln_sketch_add(sketch, (kiln_shape){KILN_SHAPE_BOX,
                                             {x, y - KEY / 2, KEY, KEY},
                                             key->ink,
                                             key->edge,
                                             .size = key->size});
        kiln_sketch_label(sketch, KILN_SHAPE_TEXT_AFTER, x + KEY + 4, y, key->text);
        x += width + KEY;
    }
}

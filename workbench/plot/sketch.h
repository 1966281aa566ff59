/* A diagram drawn for one size, as a list of shapes: no cairo, no fonts and no theme. */
#pragma once

#include "workbench/plot/figure.h"

typedef enum {
    KILN_INK_NONE,
    KILN_INK_TEXT,
    KILN_INK_QUIET,
    KILN_INK_IDLE, /* a fill for what takes no part */
    KILN_INK_GOOD,
    KILN_INK_GOOD_WASH,
    KILN_INK_BAD,
    KILN_INK_BAD_WASH,
    KILN_INK_BAD_HINT, /* paler still, to lie behind other shapes */
} kiln_ink;

/* They are painted in this order. */
typedef enum {
    KILN_SHAPE_BOX,
    KILN_SHAPE_LINK,  /* from the box's x, y to its other corner, which may lie any way */
    KILN_SHAPE_ARROW, /* likewise */
    KILN_SHAPE_TEXT,  /* centred on the box's x, y */
    KILN_SHAPE_TEXT_AFTER,
    KILN_SHAPE_TEXT_BEFORE,
} kiln_shape_kind;

typedef struct {
    kiln_shape_kind kind;
    kiln_box box;
    kiln_ink ink;     /* a text's is the fill that it lies on, if that is GOOD or BAD */
    kiln_ink edge;    /* of a box */
    double size;      /* of a text; or how thick a link or an edge is */
    const char *text; /* a box's is for the hover */
} kiln_shape;

typedef struct {
    GArray *shapes; /* of kiln_shape */
    GStringChunk *texts;
} kiln_sketch;

/* What a plot shows in place of axes and series. It starts a larger struct, which holds the data.
 * How much of that is drawn depends on the room. */
struct kiln_diagram {
    void (*draw)(const kiln_diagram *diagram, kiln_box room, kiln_sketch *sketch);
    GDestroyNotify free;
    kiln_ink tone; /* of the plot's subtitle, which is shown large */
    double height; /* that suits it in a file */
};

#define KILN_SKETCH_TEXT 12.0
#define KILN_SKETCH_LEAST_TEXT 8.0
#define KILN_SKETCH_LINE 16.0

kiln_sketch *kiln_sketch_new(void);
void kiln_sketch_free(kiln_sketch *sketch);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(kiln_sketch, kiln_sketch_free)

static inline const kiln_shape *kiln_sketch_shape(const kiln_sketch *sketch, guint index)
{
    return &g_array_index(sketch->shapes, kiln_shape, index);
}

const char *kiln_sketch_print(kiln_sketch *sketch, const char *format, ...) G_GNUC_PRINTF(2, 3);
void kiln_sketch_add(kiln_sketch *sketch, kiln_shape shape);
/* A quiet text, which is copied. */
void kiln_sketch_label(kiln_sketch *sketch, kiln_shape_kind kind, double x, double y,
                       const char *text);

/* Both are estimates, good for digits and generous for words. The size is 0 if none fits. */
double kiln_sketch_width(size_t letters, double size);
double kiln_sketch_fit(size_t letters, kiln_box box);
/* In the middle of a box, at a size from kiln_sketch_fit(). */
void kiln_sketch_inscribe(kiln_sketch *sketch, const kiln_shape *box, double size,
                          const char *text);
/* The least power of two such that every so many things, `pitch` apart, leave `needed` each. */
size_t kiln_sketch_stride(double pitch, double needed);

/* Takes the last line of `room` for these boxes' looks and texts. One without a text is skipped. */
void kiln_sketch_legend(kiln_sketch *sketch, kiln_box *room, const kiln_shape *keys, size_t count);

/* Reading what a diagram draws. With KILN_TEST_PICTURES set to a folder, each is saved there too.
 */
#pragma once

#include "tests/support/assertions.h"
#include "workbench/plot/export.h"
#include "workbench/plot/inside_charts.h"
#include "workbench/plot/layout.h"

static const kiln_canvas small_canvas = {380, 200, .dark = true};
static const kiln_canvas usual_canvas = {880, 440, .dark = false};

static inline void save_pictures(const kiln_plot *plot, const char *name)
{
    const char *folder = g_getenv("KILN_TEST_PICTURES");
    for (int is_small = 0; folder && is_small < 2; is_small++) {
        g_autofree char *path =
            g_strdup_printf("%s/%s-%s.png", folder, is_small ? "small" : "usual", name);
        const kiln_canvas canvas = is_small ? small_canvas : kiln_plot_canvas(plot, false);
        g_assert_true(kiln_plot_save(plot, &canvas, path, NULL));
    }
}

static inline void assert_stays_inside(const kiln_plot *plot, const kiln_canvas *canvas)
{
    g_autoptr(kiln_figure) figure = kiln_figure_new(plot, canvas);
    const kiln_box area = kiln_box_grow(figure->area, 0.01);
    for (guint i = 0; i < figure->sketch->shapes->len; i++) {
        const kiln_shape *shape = kiln_sketch_shape(figure->sketch, i);
        g_assert_true(kiln_box_contains(area, (kiln_box){shape->box.x, shape->box.y, 0, 0}));
        g_assert_true(kiln_box_contains(area, shape->box));
        g_assert_true(shape->kind != KILN_SHAPE_BOX ||
                      (shape->box.width > 0 && shape->box.height > 0));
    }
}

/* At the usual size, once it is seen to fit the smallest and the largest too. */
static inline kiln_figure *figure_of(const kiln_plot *plot, const char *name)
{
    save_pictures(plot, name);
    assert_stays_inside(plot, &small_canvas);
    assert_stays_inside(plot, &(kiln_canvas){1920, .height = 1080});
    return kiln_figure_new(plot, &usual_canvas);
}

/* Those of that kind and ink whose text holds `part`, if that is not NULL. */
static inline size_t count_shapes(const kiln_figure *figure, kiln_shape_kind kind, kiln_ink ink,
                                  const char *part)
{
    size_t count = 0;
    for (guint i = 0; i < figure->sketch->shapes->len; i++) {
        const kiln_shape *shape = kiln_sketch_shape(figure->sketch, i);
        count += shape->kind == kind && shape->ink == ink &&
                 (!part || (shape->text && strstr(shape->text, part)));
    }
    return count;
}

static inline size_t count_boxes(const kiln_figure *figure, kiln_ink ink, const char *part)
{
    return count_shapes(figure, KILN_SHAPE_BOX, ink, part);
}

/* The last whose text starts like that. There must be one. */
static inline const kiln_shape *find_box(const kiln_figure *figure, const char *start)
{
    for (guint i = figure->sketch->shapes->len; i-- > 0;) {
        const kiln_shape *shape = kiln_sketch_shape(figure->sketch, i);
        if (shape->kind == KILN_SHAPE_BOX && shape->text && g_str_has_prefix(shape->text, start))
            return shape;
    }
    g_error("No box says “%s”.", start);
}

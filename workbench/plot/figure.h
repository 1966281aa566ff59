/* A plot laid out at one size in one theme: what paints it, and what maps the pointer to its data.
 * Places are in pixels from the top left. A figure stays on the thread that made it. */
#pragma once

#include "workbench/plot/plot.h"

#include <cairo.h>

typedef struct {
    double x, y, width, height;
} kiln_box;

typedef struct {
    kiln_interval x, y;
} kiln_plot_view;

typedef struct {
    double width, height; /* below 500×200, all of it shrinks */
    bool dark;
    bool transparent;    /* leaves the background unpainted */
    double text_scale;   /* 0 for 1. Marks grow too, and all only as far as the size allows */
    kiln_plot_view view; /* for zooming; an unset interval shows all */
    double corner_width, corner_height; /* at the top right, kept clear for a window's buttons */
} kiln_canvas;

typedef struct kiln_figure kiln_figure;

/* `plot` must outlast the figure, unchanged. Make another for a new size, theme or view. */
kiln_figure *kiln_figure_new(const kiln_plot *plot, const kiln_canvas *canvas);
void kiln_figure_free(kiln_figure *figure);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(kiln_figure, kiln_figure_free)

void kiln_figure_paint(const kiln_figure *figure, cairo_t *cr);

/* Where the data is drawn, and the ranges that this shows. */
kiln_box kiln_figure_area(const kiln_figure *figure);
kiln_plot_view kiln_figure_view(const kiln_figure *figure);

/* Both change x and y in place, and work beyond the area too. */
void kiln_figure_to_data(const kiln_figure *figure, double *x, double *y);
void kiln_figure_to_pixels(const kiln_figure *figure, double *x, double *y);

typedef struct {
    char text[512]; /* a few lines, which the caller may rewrite before painting them */
    kiln_box highlight;
    const kiln_series *series; /* NULL over a picture or a diagram */
    size_t index;              /* of the datum, or of the picture's sample */
} kiln_hover;

/* What is at or near a place. False when nothing is. */
bool kiln_figure_hover(const kiln_figure *figure, double x, double y, kiln_hover *hover);
/* The highlight, and the text in a box beside it, over what kiln_figure_paint() drew. */
void kiln_figure_paint_hover(const kiln_figure *figure, const kiln_hover *hover, cairo_t *cr);

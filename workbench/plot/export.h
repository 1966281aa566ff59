/* Plots as SVG and PNG, in memory or in files. */
#pragma once

#include "workbench/plot/figure.h"

#include <kiln/error.h>

typedef enum {
    KILN_PLOT_SVG, /* Its ids are not unique, so a page shows it through <img>, not inline. */
    KILN_PLOT_PNG, /* with two pixels for each of the canvas's, to stay sharp on a slide */
} kiln_plot_format;

/* A size that suits the plot in a file or a report: taller for many bars. */
kiln_canvas kiln_plot_canvas(const kiln_plot *plot, bool dark);

/* By the name's ending, in either case. */
bool kiln_plot_format_for(const char *path, kiln_plot_format *format, kiln_error *error);

GBytes *kiln_plot_render(const kiln_plot *plot, const kiln_canvas *canvas, kiln_plot_format format);

/* All or nothing, as kiln_file_replace(). */
bool kiln_plot_save(const kiln_plot *plot, const kiln_canvas *canvas, const char *path,
                    kiln_error *error);

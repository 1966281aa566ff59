/* The colours of plots, as 0xRRGGBB. They stay apart for colour-blind readers. */
#pragma once

#include <cairo.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef uint32_t kiln_rgb;

#define KILN_BLACK 0x000000U
#define KILN_WHITE 0xffffffU

typedef struct {
    kiln_rgb background, text, quiet_text, axis, grid;
    kiln_rgb neutral, fault;
    kiln_rgb missing; /* a cell or a pixel with no value */
    kiln_rgb series[6];
} kiln_theme;

const kiln_theme *kiln_theme_get(bool dark);

/* For a series' `colour`. */
kiln_rgb kiln_theme_colour(const kiln_theme *theme, size_t colour);

/* The colour scale, which grows steadily lighter from 0 to 1. */
kiln_rgb kiln_rgb_ramp(double fraction);
/* Black or white, whichever reads better on `fill`. */
kiln_rgb kiln_rgb_ink_on(kiln_rgb fill);

void kiln_set_colour(cairo_t *cr, kiln_rgb colour, double alpha);

#include "workbench/plot/theme.h"

#include "workbench/plot/plot.h"

#include <math.h>

/* The series follow Okabe and Ito's palette, lightened for the dark form. */
const kiln_theme *kiln_theme_get(bool dark)
{
    static const kiln_theme light_theme = {
        .background = 0xffffff,
        .text = 0x1f2328,
        .quiet_text = 0x565d66,
        .axis = 0x8c939c,
        .grid = 0xe6e8eb,
        .neutral = 0x565d66,
        .fault = 0xd1242f,
        .missing = 0xd0d3d8,
        .series = {0x0072b2, 0xe69f00, 0x009e73, 0xcc79a7, 0x56b4e9, 0xd55e00},
    };
    static const kiln_theme dark_theme = {
        .background = 0x1e1e1e,
        .text = 0xf2f3f5,
        .quiet_text = 0xb4b9c0,
        .axis = 0x7d838b,
        .grid = 0x37393d,
        .neutral = 0xb4b9c0,
        .fault = 0xff6b6b,
        .missing = 0x4a4d52,
        .series = {0x56b4e9, 0xf0b030, 0x2fc49a, 0xe09ac2, 0xf0e442, 0xf07f35},
    };
    return dark ? &dark_theme : &light_theme;
}

kiln_rgb kiln_theme_colour(const kiln_theme *theme, size_t colour)
{
    return colour == KILN_COLOUR_NEUTRAL ? theme->neutral
           : colour == KILN_COLOUR_FAULT ? theme->fault
                                         : theme->series[colour % G_N_ELEMENTS(theme->series)];
}

static double channel(kiln_rgb colour, unsigned shift)
{
    return (colour >> shift & 0xff) / 255.0;
}

/* Close to viridis. */
kiln_rgb kiln_rgb_ramp(double fraction)
{
    static const kiln_rgb stops[] = {0x440154, 0x414487, 0x2a788e, 0x22a884, 0x7ad151, 0xfde725};
    const size_t gaps = G_N_ELEMENTS(stops) - 1;
    const double at = CLAMP(fraction, 0, 1) * (double)gaps;
    const size_t below = MIN((size_t)at, gaps - 1);
    kiln_rgb colour = 0;
    for (unsigned shift = 0; shift < 24; shift += 8) {
        const double from = channel(stops[below], shift), to = channel(stops[below + 1], shift);
        colour |= (kiln_rgb)lround(255 * (from + (at - (double)below) * (to - from))) << shift;
    }
    return colour;
}

kiln_rgb kiln_rgb_ink_on(kiln_rgb fill)
{
    const double luminance = 0.2126 * pow(channel(fill, 16), 2.2) +
                             0.7152 * pow(channel(fill, 8), 2.2) +
                             0.0722 * pow(channel(fill, 0), 2.2);
    return luminance > 0.2 ? KILN_BLACK : KILN_WHITE;
}

void kiln_set_colour(cairo_t *cr, kiln_rgb colour, double alpha)
{
    cairo_set_source_rgba(cr, channel(colour, 16), channel(colour, 8), channel(colour, 0), alpha);
}

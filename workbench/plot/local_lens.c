/* Shares a row out among more cells than it has room for. */
#include "workbench/plot/local_view.h"

#include <math.h>

#define WIDE_SHARE 0.7 /* of the row */
#define WIDEST_CELL 110.0
#define MOST_OWN_CELLS 2
#define FALLOFF 8.0

typedef struct {
    bool *is_wide;
    size_t count, most;
} focus;

static void widen(focus *self, size_t index)
{
    if (self->count == self->most || self->is_wide[index])
        return;
    self->is_wide[index] = true;
    self->count++;
}

static void widen_own(focus *self, const kiln_local_view *view)
{
    for (size_t round = 0; round < view->rounds->len; round++) {
        const kiln_round *made = kiln_round_at(view, round);
        for (size_t i = 0; i < made->write_count && self->count < MOST_OWN_CELLS; i++)
            if (made->writes[i].item == view->own_item)
                widen(self, made->writes[i].index);
    }
}

/* The latest writes, and what they read. A fold's are its last, wherever it has got to. */
static void choose(focus *self, const kiln_local_view *view)
{
    widen_own(self, view);
    for (size_t round = view->is_fold ? view->rounds->len : view->done; round-- > 0;) {
        const kiln_round *made = kiln_round_at(view, round);
        for (size_t i = 0; i < made->write_count; i++) {
            widen(self, made->writes[i].index);
            if (made->writes[i].from)
                widen(self, made->writes[i].from - 1);
        }
    }
    for (size_t i = 0; i < view->count; i++)
        widen(self, i);
}

/* Falling with the distance from a wide cell, so that each half of a fold is about as wide as the
 * next. Returns their sum. */
static double weigh_narrow(const focus *self, size_t count, double *weights)
{
    double sum = 0;
    for (size_t i = 0, distance = 0; i < count; i++) {
        distance = self->is_wide[i] ? 0 : distance + 1;
        weights[i] = distance ? 1 / ((double)distance + FALLOFF) : 0;
        sum += weights[i];
    }
    return sum;
}

double *kiln_local_edges(const kiln_local_view *view, kiln_box row)
{
    const double count = (double)view->count;
    const bool all_fit =
        count * (kiln_sketch_width(view->letters, KILN_SKETCH_LEAST_TEXT + 1) + 4) <= row.width;
    const double wide = all_fit ? fmin(row.width / count, WIDEST_CELL)
                                : kiln_sketch_width(MAX(view->letters, 3), KILN_SKETCH_TEXT) + 6;
    g_autofree bool *is_wide = g_new0(bool, view->count);
    focus chosen = {is_wide, 0,
                    all_fit ? view->count : (size_t)fmax(row.width * WIDE_SHARE / wide, 0)};
    choose(&chosen, view);
    double *edges = g_new(double, view->count + 1);
    const double weight = weigh_narrow(&chosen, view->count, edges + 1);
    const double rest = row.width - (double)chosen.count * wide;
    edges[0] = row.x;
    for (size_t i = 0; i < view->count; i++)
        edges[i + 1] = edges[i] + (is_wide[i] ? wide : edges[i + 1] / weight * rest);
    return edges;
}

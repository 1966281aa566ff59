/* What came of a sweep, as plain data. */
#pragma once

#include "workbench/cleanup.h"

/* One variant on one device. */
typedef struct {
    kiln_experiment *experiment;
    GPtrArray *results; /* of kiln_result, one for each size from the first; it may end early */
} kiln_sweep_line;

typedef struct {
    GArray *sizes;    /* of size_t, ascending */
    GPtrArray *lines; /* of kiln_sweep_line; each has a result */
    bool stopped;
    GPtrArray *notes; /* of texts */
} kiln_sweep;

/* Takes over `sizes`. */
kiln_sweep *kiln_sweep_new(GArray *sizes);
void kiln_sweep_free(kiln_sweep *sweep);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(kiln_sweep, kiln_sweep_free)

/* Takes over `experiment`. The caller adds the results. */
kiln_sweep_line *kiln_sweep_add_line(kiln_sweep *sweep, kiln_experiment *experiment);

static inline size_t kiln_sweep_size(const kiln_sweep *sweep, guint index)
{
    return g_array_index(sweep->sizes, size_t, index);
}

/* The result that tells most of a line: its first with a time, or else one that was launched. */
kiln_result *kiln_sweep_line_example(const kiln_sweep_line *line);

/* Every result, line by line. They stay the sweep's. */
GPtrArray *kiln_sweep_results(const kiln_sweep *sweep);

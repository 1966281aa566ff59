/* What runs have in common, and what sets each apart, in a plot's words. */
#pragma once

#include "workbench/plot/plot.h"

#include <kiln/result.h>

/* The texts belong to the plot. */
typedef struct {
    const char *kernel; /* NULL when they differ */
    const char *shared; /* the rest that is the same in all; NULL when nothing is */
    GPtrArray *each;    /* no two are alike */
} kiln_run_names;

/* As in charts.h. */
kiln_run_names kiln_name_runs(kiln_plot *plot, const GPtrArray *results, const char *const *tags);
/* For a result from each line of a sweep: their sizes do not count. */
kiln_run_names kiln_name_lines(kiln_plot *plot, const GPtrArray *results);
void kiln_run_names_clear(kiln_run_names *names);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(kiln_run_names, kiln_run_names_clear)

/* "vadd: `subject`" over what the runs share. `subject` starts in lower case. */
void kiln_plot_set_heading(kiln_plot *plot, const kiln_run_names *names, const char *subject);

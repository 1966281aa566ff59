/* --plot, --chart and --dark. */
#pragma once

#include "cli/options.h"
#include "workbench/client.h"
#include "workbench/plot/plot.h"

/* The place of --chart's name among `names`, which end with NULL; `*index` stays without one. */
bool plot_choose(const options *parsed, const char *const *names, size_t *index, kiln_error *error);

/* Takes over `plot`. Returns the exit status: `code`, or if that is 0, its own failure's. A plot
 * that has only a message leaves the file alone. */
int plot_write(const options *parsed, kiln_plot *plot, int code);

/* For "kiln run": the check before `count` runs, and their plot. `ticket` is the last run's. */
bool plot_check_runs(const options *parsed, size_t count, kiln_error *error);
kiln_plot *plot_runs(const options *parsed, const GPtrArray *results, kiln_client *client,
                     kiln_ticket ticket);

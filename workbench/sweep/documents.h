/* A sweep as tables and as JSON. For CSV, see kiln_sweep_results(). */
#pragma once

#include "workbench/grid.h"
#include "workbench/sweep/outcome.h"

/* A row for each size. A failure has no times. */
kiln_grid *kiln_sweep_table(const kiln_sweep *sweep, const kiln_sweep_line *line);

char *kiln_sweep_to_json(const kiln_sweep *sweep);

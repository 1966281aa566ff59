/* The parts of a result as tables and captions, the same in the terminal and in a report. */
#pragma once

#include "workbench/digest/table.h"
#include "workbench/grid.h"

/* Each guess as the option that overrides it, and its reason. NULL when there is none to show. */
kiln_grid *kiln_guess_grid(const kiln_result *result);

/* Paths inside `folder`, which may be NULL, start from there. NULL without arguments. */
kiln_grid *kiln_arguments_grid(const kiln_result *result, const char *folder);

/* "1,000 × float, sum 10100, 3 wrong". */
char *kiln_output_summary(const kiln_output *output);
/* With a NULL `table`, the output's own samples. NULL when there are no rows. */
kiln_grid *kiln_output_grid(const kiln_output *output, const kiln_table *table);

/* "a range of 1024 in work-groups of 256". */
char *kiln_range_summary(const kiln_range *range);
/* NULL for a failure, and for a run that was not timed. */
kiln_grid *kiln_times_grid(const kiln_result *result);

/* A row for each kiln_result pointer. With `numbers`, one for each, they lead the rows. */
kiln_grid *kiln_runs_grid(const GPtrArray *results, const guint *numbers);

/* A capture in words and tables, the same in the terminal, the report and the window. */
#pragma once

#include "workbench/capture/summary.h"
#include "workbench/grid.h"

/* "3 kernels · 90 launches · 1.20 s of 2.51 s", and how the program ended unless that was well. */
char *kiln_capture_headline(const kiln_capture *capture);

kiln_grid *kiln_capture_kernel_grid(const kiln_capture *capture);
/* Transfers and builds; NULL without any. */
kiln_grid *kiln_capture_activity_grid(const kiln_capture *capture);

/* A sentence for each. */
GStrv kiln_capture_describe_failures(const kiln_capture *capture);
/* Why kernels were not saved, their notes, and then the capture's own. */
GStrv kiln_capture_remarks(const kiln_capture *capture);

/* The files of --report and --plot. Each writer returns the exit status: `code`, or if that is 0,
 * its own failure's. With nothing to show, or after Ctrl+C, an earlier file is left alone. */
#pragma once

#include "cli/options.h"
#include "workbench/plot/plot.h"
#include "workbench/report/report.h"

/* NULL without --report, and then the other does nothing. */
kiln_report *report_new(const options *parsed);
int report_write(const options *parsed, const kiln_report *report, int code);

/* Takes over `plot`. */
int plot_write(const options *parsed, kiln_plot *plot, int code);

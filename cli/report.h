/* Results for a reader, and the exit status that they add up to. */
#pragma once

#include "cli/options.h"
#include "workbench/report/report.h"

/* For a failure before anything ran. Returns the exit status. */
int report_error(const kiln_error *error, output_form form);

/* The parts of one result, in the order in which they are shown. */
void report_heading(const kiln_result *result);
void report_build_log(const kiln_result *result);
void report_guesses(const kiln_result *result);
void report_printed(const kiln_result *result);
/* `table` may be NULL; the output's own samples are shown then. */
void report_output(const kiln_output *output, const kiln_table *table);
void report_times(const kiln_result *result);
void report_verdict(const kiln_result *result);

/* Ends a command's output: the document for JSON or CSV, or a table when there are several results.
 * Returns the exit status. */
int report_all(const GPtrArray *results, output_form form);

/* For --report: NULL without it, and then the other does nothing. That returns the exit status,
 * which is `code`, or if that is 0, its own failure's. */
kiln_report *report_page_new(const options *parsed);
int report_page_save(const kiln_report *page, const options *parsed, int code);

/* Ctrl+C's, else the first failure's. "unsupported" counts only when it is all there is. */
int exit_code_for_all(const kiln_status *statuses, size_t count);
int exit_code_for_results(const GPtrArray *results);

GPtrArray *results_new(void);

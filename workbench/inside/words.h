/* Profiles and traces in words, the same in the terminal, a report and the window. */
#pragma once

#include "workbench/grid.h"
#include "workbench/inside/costs.h"
#include "workbench/inside/trace.h"

#define KILN_NO_FINDINGS "Nothing stands out: no one remedy would save a twentieth of the cost."

kiln_label kiln_format_average(double figure); /* 4, 4.67, 1,024 */
/* "Line 13", with its file where the profile has several. */
kiln_label kiln_format_line(const kiln_costs *costs, const char *file, size_t line);

/* "warps of 32, sectors of 32 bytes, 32 banks, work-groups of 32,8" */
char *kiln_costs_describe_model(const kiln_costs *costs);
/* "32 sectors (4 would do)", "no conflict"... */
char *kiln_access_describe_cost(const kiln_access_cost *access);

kiln_grid *kiln_costs_access_grid(const kiln_costs *costs);
kiln_grid *kiln_costs_line_grid(const kiln_costs *costs);
kiln_grid *kiln_costs_total_grid(const kiln_costs *costs);

/* "out[5]", or "out[5].x" for the array "out.x". */
void kiln_element_append(GString *text, const char *array, kiln_value index);
/* "3" or "3,1", in as many dimensions as the traced kernel has. */
kiln_label kiln_format_item(const kiln_trace *trace, const size_t item[3]);
/* "work-item 3 on line 12", with its kernel and launch where they are not the traced ones. */
char *kiln_writer_describe(const kiln_trace *trace, const kiln_writer *writer);
/* "read tree[1] = 5, written by work-item 1 on line 12" */
char *kiln_traced_access_describe(const kiln_trace *trace, const kiln_traced_access *access);
/* NULL unless the element's `component` is clearly not what a device `gave`. */
char *kiln_trace_describe_disagreement(const kiln_trace *trace, size_t component, const char *gave);
/* "i = 3   sum = 0.5", or "". */
char *kiln_trace_describe_changes(const kiln_trace_step *step);

/* What a profile and a trace write in the editor's margin. Both give a list of KilnNote for the
 * lines of `file`. */
#pragma once

#include "workbench/inside/costs.h"
#include "workbench/inside/trace.h"

GArray *kiln_notes_of_costs(const kiln_costs *costs, const char *file);
/* What each line did when it last ran, up to and including that step. */
GArray *kiln_notes_of_trace(const kiln_trace *trace, size_t step, const char *file);

/* The length of the longest text. */
int kiln_notes_measure(const GArray *notes);

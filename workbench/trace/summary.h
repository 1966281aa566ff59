/* What a trace found, and what it may have missed, in words. */
#pragma once

#include "workbench/trace/pursuit.h"

/* Gives the result its message and notes, and marks the trace if it is partial. */
void kiln_trace_summarize(kiln_trace *trace, const kiln_pursuit *pursuit, kiln_result *result);

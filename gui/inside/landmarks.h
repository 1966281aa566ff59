/* Finding the step of a trace that is worth opening on. Each gives 1 + that step, or 0 for none. */
#pragma once

#include "workbench/inside/trace.h"

bool kiln_accesses_share_index(const kiln_traced_access *a, const kiln_traced_access *b);

/* The last write on that writer's line among the steps before `end`. With `read`, it is the last
 * that left what was read, if there is one. */
size_t kiln_trace_find_write(const kiln_trace *trace, const kiln_writer *writer,
                             const kiln_traced_access *read, size_t end);

/* The first access outside an array; else the first step on that line, if `file` is not NULL. */
size_t kiln_trace_find_fault(const kiln_trace *trace, const char *file, size_t line);

/* The next step on that line after `step`, starting over at the end. */
size_t kiln_trace_find_line(const kiln_trace *trace, const char *file, size_t line, size_t step);

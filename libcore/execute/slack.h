/* Guessed slack is far larger than its array, and few kernels go there. Where a buffer lies in
 * Kiln's own pages, slack is left untouched, which costs neither time nor memory. The system then
 * tells which pages a run has read or written. Those are filled, and that run is made again, so no
 * run that counts has seen anything but the planned contents. */
#pragma once

#include "execute/execution.h"

/* Before the first fill. */
void kiln_slack_defer(kiln_execution *execution);

/* Fills the array at least up to element `end`, or to the end of its slack. */
bool kiln_slack_fill(kiln_stored_array *stored, size_t end, kiln_error *error);

/* After a run. If it reached unfilled slack, `is_void` is set and all arrays start afresh. */
bool kiln_slack_catch_up(kiln_execution *execution, bool *is_void, kiln_error *error);

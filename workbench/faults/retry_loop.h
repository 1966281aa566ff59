/* A compare-and-swap loop may start from a plain read: if that is stale, the swap fails and the
 * loop goes round again. */
#pragma once

#include "workbench/faults/code.h"

/* Whether the read at this token, or the macro there, only gives such a loop its first try.
 * `barriers_help` is false when the race is between work-groups. */
bool kiln_read_seeds_retry_loop(const kiln_code *code, size_t read, const kiln_code_unit *kernel,
                                bool barriers_help);

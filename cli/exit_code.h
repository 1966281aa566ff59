/* The exit status that outcomes add up to. */
#pragma once

#include <kiln/result.h>

#include <glib.h>

int exit_code_for(kiln_status status);

/* Ctrl+C's, else the first failure's. "unsupported" counts only when it is all there is. */
int exit_code_for_all(const kiln_status *statuses, size_t count);
int exit_code_for_results(const GPtrArray *results);

/* Compilers' logs: one form from every driver, and the places that they name. */
#pragma once

#include "source/source.h"

#include <kiln/result.h>

/* Rewrites each message as "FILE:LINE:COLUMN: error: text", with the source's paths in place of the
 * compiler's names for its files. Other lines stay as they are, except chatter. Release it with
 * free(); NULL without memory. */
char *kiln_build_log_tidy(const char *log, const kiln_source *source);

/* Whether a line of `length` bytes only reports the compiler's progress. */
bool kiln_build_log_is_chatter(const char *line, size_t length);

/* Reads one line of `length` bytes, in any driver's form. Its texts go into `pool`. */
bool kiln_build_log_read_line(kiln_pool *pool, const char *line, size_t length,
                              kiln_diagnostic *diagnostic);

/* Adds the messages of the result's build log to its diagnostics. */
void kiln_build_log_diagnose(kiln_result *result);

/* "error", "warning" or "note". */
const char *kiln_severity_name(kiln_severity severity);

/* PoCL puts this in front of names that it also has as built-ins, such as `dot` and `length`. */
#define KILN_POCL_PREFIX "_cl_"

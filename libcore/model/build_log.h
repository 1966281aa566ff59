/* Compilers' logs: one form from every driver, and the places that they name. */
#pragma once

#include "base/pool.h"

#include <kiln/result.h>

/* Where the compiler was told to look for headers, and the folder that this stands for. */
typedef struct {
    const char *given;
    const char *folder;
} kiln_folder_alias;

/* Rewrites each message as "FILE:LINE:COLUMN: error: text", with `path` in place of the driver's
 * name for the source. Other lines stay as they are, except chatter. Release it with free(); NULL
 * without memory. */
char *kiln_build_log_tidy(const char *log, const char *path, const kiln_folder_alias *aliases,
                          size_t alias_count);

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

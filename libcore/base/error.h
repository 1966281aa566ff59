/* Filling a kiln_error. The kiln_fail* macros are false, so that `return kiln_fail(...)` reads
 * well and static analysis can follow it. */
#pragma once

#include "base/text.h"

#include <kiln/error.h>

#define KILN_STATUS_COUNT (KILN_INCONCLUSIVE + 1)

void kiln_error_set(kiln_error *error, kiln_status status, const char *format, ...)
    KILN_PRINTF(3, 4);
/* `action` completes "Could not ...". */
void kiln_error_set_cl(kiln_error *error, int code, const char *action);

/* Adds to the end of the message. */
void kiln_error_append(kiln_error *error, const char *format, ...) KILN_PRINTF(2, 3);
/* Puts a place, such as a file and a line, in front of the message. */
void kiln_error_prefix(kiln_error *error, const char *format, ...) KILN_PRINTF(2, 3);
/* Records the setting at fault, unless a more specific one already is. `name` may be NULL. */
void kiln_error_blame(kiln_error *error, const char *key, const char *name);

static inline bool kiln_false(void)
{
    return false;
}

#define kiln_fail(error, status, ...) (kiln_error_set(error, status, __VA_ARGS__), kiln_false())
#define kiln_refuse(error, ...) kiln_fail(error, KILN_REFUSED, __VA_ARGS__)
#define kiln_fail_memory(error) kiln_refuse(error, "This machine ran out of memory.")
#define kiln_fail_cl(error, code, action) (kiln_error_set_cl(error, code, action), kiln_false())

/* Whether the work came to its end, rightly or wrongly, so that there is something to look at. */
static inline bool kiln_status_has_ended(kiln_status status)
{
    return status <= KILN_UNSAFE || status == KILN_INCONCLUSIVE;
}

/* Whether it ended with outputs that differ from their reference, whoever is at fault. */
static inline bool kiln_status_is_mismatch(kiln_status status)
{
    return status == KILN_WRONG || status == KILN_INCONCLUSIVE;
}

bool kiln_status_parse(const char *name, kiln_status *status);

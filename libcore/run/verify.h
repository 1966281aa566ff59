/* After the last run: what changed, whether it is right, and how to say so. */
#pragma once

#include "run/guard.h"
#include "run/tally.h"

/* All that was learnt of one array. */
typedef struct {
    kiln_tally tally;
    kiln_trespass trespass;
    size_t guessed_count; /* the count before it grew to what the kernel wrote; else 0 */
    bool is_output;
} kiln_finding;

/* verify.c: fills in the result's outputs, status, message, notes and speeds. */
bool kiln_verify(kiln_plan *plan, kiln_error *error);

/* verdict.c: the status, message and notes, from one finding for each array. */
void kiln_verdict(kiln_plan *plan, const kiln_finding *findings);

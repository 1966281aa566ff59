/* The runs that settle disputes: which to make, and what they add to the evidence. */
#pragma once

#include "execute/rerun.h"
#include "judge/dispute.h"

typedef struct {
    kiln_runnable sides[2]; /* the kernel, then the reference if a dispute needs it */
    kiln_progress *progress;
    kiln_dispute *disputes;
    size_t count;
} kiln_hearing;

/* Gives the findings their rulings, unless every difference is plain. It fails only when the run is
 * cancelled or has crashed. */
bool kiln_hearing_hold(const kiln_hearing *self, kiln_error *error);

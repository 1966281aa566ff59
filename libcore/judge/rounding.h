/* Telling rounding from a mistake, given what was measured. docs/results.md explains the rules. */
#pragma once

#include "judge/ruling.h"

/* Sorts every difference other than none, afresh. */
kiln_ruling kiln_evidence_weigh(kiln_evidence *evidence);

/* For a largest error that could not be measured at all. */
kiln_difference kiln_difference_unmeasured(kiln_scalar scalar, double error, double scale);

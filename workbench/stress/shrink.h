/* From a case that fails to the smallest that does, and what it is about that case. */
#pragma once

#include "workbench/stress/trial.h"

/* Replaces the trial. */
void kiln_trial_shrink(kiln_subject *subject, kiln_trial *failure);

/* "Wrong when width and height differ: 3 by 2." It runs a few cases more to find that out. */
char *kiln_trial_describe(kiln_subject *subject, const kiln_trial *failure);

/* That case, under the checker only if the failure was the checker's. */
kiln_trial kiln_trial_repeat(kiln_subject *subject, const kiln_trial *failure, kiln_case wanted);

/* What a kernel wrote past a guessed count is output too, and is shown and checked as such. */
#pragma once

#include "judge/finding.h"

/* Raises the finding's count to the last element that was written in the slack. */
bool kiln_reach_follow(kiln_finding *finding, kiln_error *error);

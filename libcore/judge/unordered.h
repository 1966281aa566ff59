/* Comparing an array as a multiset. */
#pragma once

#include "judge/finding.h"

/* Gives the finding a reference that holds the same elements, each in the place of the kernel's
 * element that matches it. `is_whole` says whether every one found a match. Unless `adopts`, that
 * is all that happens. */
bool kiln_unordered_align(kiln_finding *finding, bool adopts, bool *is_whole, kiln_error *error);

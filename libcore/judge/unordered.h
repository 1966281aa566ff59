/* Comparing an array as a multiset. */
#pragma once

#include "judge/finding.h"

/* Of one array, or of all the fields of one, which move together. Gives each finding a reference
 * that holds the same elements, each in the place of the kernel's element that matches it.
 * `is_whole` says whether every one found a match. Unless `adopts`, that is all that happens. */
bool kiln_unordered_align(kiln_finding *findings, size_t count, bool adopts, bool *is_whole,
                          kiln_error *error);

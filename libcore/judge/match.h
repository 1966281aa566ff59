/* Judging single elements: the one definition of "matches" and of "never written". Indices count
 * components. */
#pragma once

#include "judge/finding.h"

/* Before a stretch is looked at, and after the last one. The rest is safe from several threads. */
bool kiln_expected_prepare(kiln_finding *finding, size_t first, size_t count, kiln_error *error);
void kiln_expected_trim(kiln_finding *finding);
/* See kiln_reference_methods.values. */
const void *kiln_expected_values(const kiln_finding *finding, size_t first, size_t count,
                                 void *scratch, kiln_error *error);

bool kiln_is_unwritten(const kiln_finding *finding, size_t index, const void *value);
/* Whether a reference kernel left this element unwritten. */
bool kiln_reference_skips(const kiln_finding *finding, size_t index);
bool kiln_matches(const kiln_finding *finding, size_t index, const void *value,
                  const void *expected);
/* What its terms would allow there, however small the values are. */
double kiln_allowed_at(const kiln_finding *finding, size_t index, double expected);

/* The sum, or where its terms cancel, what they would add up to with signs at random. */
double kiln_sum_scale(const kiln_finding *finding);
bool kiln_sum_matches(const kiln_finding *finding);

/* What is worth knowing of an array, yet no fault. */
#pragma once

#include "judge/finding.h"

void kiln_remarks_add(const kiln_finding *finding, kiln_result *result);

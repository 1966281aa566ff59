/* Chosen elements of an array after a run. Indices count components. */
#pragma once

#include "judge/finding.h"

/* Completes each element from its index, which must ascend: its value, and the expected one. */
bool kiln_elements_fetch(kiln_finding *finding, kiln_element *elements, size_t count,
                         kiln_error *error);

/* The value before the run; KILN_VALUE_NONE past the array's end, and in a pure output. */
kiln_value kiln_element_before(const kiln_finding *finding, size_t index);

/* What is said of launches that go on until a formula holds. `needed` is how many the reference
 * kernel took, or 0 when that says nothing. */
#pragma once

#include "execute/execution.h"

/* Just after the reference kernel's run. Refuses one that reached the cap. */
bool kiln_stopping_check_reference(const kiln_execution *execution, size_t *needed,
                                   kiln_result *result, kiln_error *error);
/* For a run that reached the cap, and so was compared with nothing. */
void kiln_stopping_describe_cap(const kiln_execution *execution, size_t needed,
                                kiln_error *outcome);
/* For one that did not, this adds how many launches it took. */
void kiln_stopping_describe(const kiln_execution *execution, size_t needed, kiln_error *outcome);

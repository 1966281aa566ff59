/* Launching until a formula is true of the arrays on the device. */
#pragma once

#include "execute/execution.h"

/* After the launch of that number. */
bool kiln_until_holds(kiln_execution *execution, size_t launch, bool *holds, kiln_error *error);

/* Whether those steps can write any array that it names, or it names none that could change. */
bool kiln_until_concerns(const kiln_step *steps, size_t count);

/* Nobody knows beforehand whether the launches will be even or odd. So this leaves the last one's
 * output in the array that the first one wrote. */
bool kiln_until_settle_swap(kiln_execution *execution, kiln_error *error);

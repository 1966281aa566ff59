/* One pass over an array after a run, on every core. */
#pragma once

#include "judge/finding.h"

bool kiln_census_take(kiln_finding *finding, kiln_error *error);

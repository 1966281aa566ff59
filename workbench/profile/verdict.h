/* A profile's status and message, which its limits decide. */
#pragma once

#include "model/limit.h"
#include "workbench/inside/costs.h"

/* `limits` has NaN where there is none. The result has its costs. */
void kiln_costs_conclude(const double limits[KILN_LIMIT_COUNT], kiln_result *result);

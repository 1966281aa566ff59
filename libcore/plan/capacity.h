/* Refusing what the device or this machine cannot hold. */
#pragma once

#include "plan/plan.h"

bool kiln_plan_check_capacity(const kiln_plan *plan, kiln_error *error);

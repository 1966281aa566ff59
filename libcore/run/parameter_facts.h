#pragma once

#include "plan/plan.h"

/* Lists the buffers and images that the tested kernels take, in the result's extras. */
void kiln_publish_parameter_facts(const kiln_plan *plan, kiln_result *result);

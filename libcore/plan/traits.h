#pragma once

#include "plan/plan.h"

/* Of `count` steps together, as far as they were planned. */
kiln_traits kiln_traits_of(const kiln_step *steps, size_t count);

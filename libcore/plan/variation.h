/* A plan for running the same inputs again in another way, to learn how much of an output is
 * rounding. */
#pragma once

#include "plan/plan.h"

typedef struct {
    /* Of the source as source/widen.h rewrites it; then every float becomes a double. Or NULL. */
    const kiln_signature *widened;
    size_t kernel_count;
    unsigned nudge; /* see kiln_contents.derived */
    bool flips_poison;
    const kiln_outline *outline; /* of that source. Steps of another cannot be launched */
} kiln_variation;

/* It lives in `pool`, borrows from `plan`, and has no expectations. NULL on failure. */
const kiln_plan *kiln_plan_vary(kiln_pool *pool, const kiln_plan *plan, kiln_variation variation,
                                kiln_error *error);

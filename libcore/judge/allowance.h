/* What a comparison allowed and why, in words; and what would have let it pass. */
#pragma once

#include "judge/judge.h"

/* Its reason lives in `pool`. */
kiln_allowance kiln_allowance_of(const kiln_finding *finding, kiln_pool *pool);

/* Adds what measuring said of a difference that was not excused. */
void kiln_ruling_explain(const kiln_ruling *ruling, kiln_error *fault);

/* A note, for an excused output that is far less accurate than its reference kernel's. */
void kiln_ruling_remark(const kiln_finding *finding, kiln_result *result);

/* Adds an rtol or an atol with which every array would pass, if there is a modest one. */
void kiln_allowance_suggest(const kiln_judge *judge, kiln_error *fault);

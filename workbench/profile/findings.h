/* What is amiss in a profile, in words. */
#pragma once

#include "workbench/profile/tally.h"

/* Gives `costs`, which was published from `tally`, its findings and its lines' labels. `width` is
 * that of the problem, for arrays whose rows are not known. */
void kiln_costs_explain(kiln_costs *costs, const kiln_tally *tally, size_t width, kiln_pool *pool);

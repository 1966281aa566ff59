/* The other likely guesses, for a run that failed. Each alternative is an experiment that holds
 * only the settings to change, and all of those were guesses. */
#pragma once

#include "workbench/policy/guesses.h"

typedef struct {
    const kiln_experiment *experiment;
    const kiln_result *result;
    GPtrArray *found; /* the likeliest first */
} kiln_alternatives;

void kiln_alternatives_add_second_guesses(const kiln_alternatives *self);
void kiln_alternatives_add_groups(const kiln_alternatives *self);
void kiln_alternatives_add_ranges(const kiln_alternatives *self);
/* Sizes that explain the counts of the arrays that the user gave. */
void kiln_alternatives_add_sizes(const kiln_alternatives *alternatives);

/* For those four: a new one at the end, with this range in whole work-groups unless it is NULL. */
kiln_experiment *kiln_alternatives_add(const kiln_alternatives *self, const size_t global[3],
                                       const size_t local[3]);

/* Which work-groups to run, and how many each stands for. Along each dimension the first and the
 * last stand apart from those between, since edges differ. Each such class, and each warp of it
 * where warps can run alone, is a *stratum*. */
#pragma once

#include <glib.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct kiln_strata kiln_strata;

typedef struct {
    size_t stratum;
    size_t group[3];
    size_t part; /* of the work-group */
} kiln_pick;

kiln_strata *kiln_strata_new(const size_t groups[3], size_t parts);
void kiln_strata_free(kiln_strata *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(kiln_strata, kiln_strata_free)

size_t kiln_strata_count(const kiln_strata *self);

/* First the middle, the last work-group and the first; then one of every other stratum; then more,
 * spread evenly and never the same twice. False when all have been picked. */
bool kiln_strata_pick(kiln_strata *self, kiln_pick *pick);
/* `signature` is equal for picks that behaved alike. */
void kiln_strata_report(kiln_strata *self, const kiln_pick *pick, uint64_t signature);

/* Neither holds until enough have been reported. */
bool kiln_strata_are_uniform(const kiln_strata *self);
bool kiln_strata_are_varied(const kiln_strata *self);
bool kiln_strata_are_exhausted(const kiln_strata *self);
/* What to multiply each stratum's sums by. One with no report is taken to be like another. */
double *kiln_strata_weights(const kiln_strata *self);

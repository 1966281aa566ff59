#include "judge/inquiry.h"

#include "base/error.h"
#include "base/host.h"
#include "judge/census.h"
#include "judge/hearing.h"

#include <stdlib.h>
#include <string.h>

static bool excuse(const kiln_dispute *dispute, kiln_error *error)
{
    kiln_finding *finding = dispute->finding;
    if (dispute->is_sum || finding->ruling.allowed == 0)
        return true;
    if (!(finding->differences = kiln_pages_new(dispute->evidence.count, error)))
        return false;
    memcpy(finding->differences, dispute->evidence.differences, dispute->evidence.count);
    return kiln_census_take(finding, error);
}

/* What only its terms excused must be small beside the values too, or it is measured after all. */
static bool limit_terms(kiln_finding *finding, kiln_error *error)
{
    const kiln_scalar scalar = finding->array->type.scalar;
    const double coarse = kiln_coarse_share(scalar) * finding->census.largest_expected;
    if (!kiln_scalar_is_real(scalar) || !kiln_finding_has_reference(finding) ||
        !finding->reference.methods->magnitude || finding->census.largest_error <= coarse ||
        kiln_finding_is_plainly_wrong(finding))
        return true;
    finding->tolerance.most_by_terms = coarse;
    return kiln_census_take(finding, error);
}

static bool open_dispute(kiln_hearing *self, kiln_finding *finding, bool is_sum, kiln_error *error)
{
    if (!kiln_finding_is_disputed(finding, is_sum))
        return true;
    kiln_dispute *dispute = &self->disputes[self->count];
    const bool is_open = kiln_dispute_open(dispute, finding, is_sum, error);
    if (is_open && (is_sum || !finding->array->expected.is_unordered)) {
        self->count++;
        return true;
    }
    bool ok = is_open || !kiln_rerun_is_fatal(error);
    if (is_open) { /* no second run lines up with it */
        finding->ruling = kiln_evidence_weigh(&dispute->evidence);
        ok = excuse(dispute, error);
    } else if (!is_sum) {
        finding->ruling.worst =
            kiln_difference_unmeasured(finding->array->type.scalar, finding->census.largest_error,
                                       finding->census.largest_expected);
    }
    kiln_dispute_clear(dispute);
    return ok;
}

bool kiln_inquire(kiln_execution *execution, kiln_finding *findings, kiln_runnable reference,
                  kiln_error *error)
{
    const size_t arrays = kiln_plan_all_arrays(execution->plan);
    kiln_hearing self = {{{execution->program, execution->plan, false}},
                         execution->progress,
                         .disputes = calloc(2 * arrays + 1, sizeof *self.disputes)};
    bool ok = self.disputes || kiln_fail_memory(error);
    for (size_t i = 0; ok && i < arrays; i++)
        ok = limit_terms(&findings[i], error);
    for (size_t i = 0; ok && i < 2 * arrays; i++)
        ok = open_dispute(&self, &findings[i / 2], i % 2, error);
    for (size_t i = 0; i < self.count; i++)
        self.sides[1] = self.disputes[i].evidence.wanted_wide ? reference : self.sides[1];
    ok = ok && (self.count == 0 || kiln_hearing_hold(&self, error));
    for (size_t i = 0; i < self.count; i++) {
        ok = ok && excuse(&self.disputes[i], error);
        kiln_dispute_clear(&self.disputes[i]);
    }
    free(self.disputes);
    return ok;
}

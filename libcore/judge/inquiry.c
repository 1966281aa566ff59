#include "judge/inquiry.h"

#include "base/error.h"
#include "base/host.h"
#include "judge/census.h"
#include "judge/dispute.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The first moves every input up, and the others each at random. */
static const unsigned nudges = 3;

typedef struct {
    kiln_runnable sides[2]; /* the kernel, then the reference */
    kiln_progress *progress;
    kiln_dispute *disputes;
    size_t count;
} inquiry;

static bool concerns(const kiln_dispute *dispute, size_t side)
{
    return side == 0 || dispute->evidence.pedigree == KILN_PEDIGREE_KERNEL;
}

static double *column(const kiln_evidence *evidence, size_t side, bool in_double)
{
    return side == 0   ? (in_double ? evidence->got_wide : evidence->got)
           : in_double ? evidence->wanted_wide
                       : evidence->wanted;
}

/* What was never written is 0. A half may equal the poison by right. */
static bool read_written(const kiln_finding *finding, const kiln_rerun *rerun, size_t count,
                         double *numbers, kiln_error *error)
{
    const kiln_array *array = finding->array;
    const bool has_gaps = array->type.scalar != KILN_HALF || finding->census.unwritten.count > 0;
    const double poison = kiln_rerun_poison(rerun->execution, array->name);
    const bool ok = kiln_rerun_read(rerun->execution, array->name, count, numbers, error);
    for (size_t i = 0; ok && has_gaps && i < count; i++)
        numbers[i] = numbers[i] == poison ? 0 : numbers[i];
    return ok;
}

/* Without a nudge this is the result in double. With one, it adds to the sensitivity. */
static bool take_output(const kiln_dispute *dispute, const kiln_rerun *rerun, size_t side,
                        bool in_double, unsigned nudge, kiln_error *error)
{
    const kiln_evidence *evidence = &dispute->evidence;
    const kiln_finding *finding = dispute->finding;
    const size_t count =
        side == 1 && dispute->is_sum ? finding->sum.terms : kiln_finding_components(finding);
    double *numbers = kiln_pages_new(count * sizeof *numbers, error);
    const bool ok = numbers && read_written(finding, rerun, count, numbers, error);
    for (size_t i = 1; ok && dispute->is_sum && i < count; i++)
        numbers[0] += numbers[i];
    double *known = column(evidence, side, in_double);
    for (size_t i = 0; ok && i < evidence->count; i++) {
        if (!nudge) /* an element that only one side wrote is zero in both, and not at issue */
            known[i] = evidence->got[i] == 0 && evidence->wanted[i] == 0 ? 0 : numbers[i];
        else if (isfinite(numbers[i] - known[i]))
            evidence->sensitivity[i] = fmax(evidence->sensitivity[i], fabs(numbers[i] - known[i]));
    }
    kiln_pages_free(numbers);
    return ok;
}

static bool run_sides(const inquiry *self, bool in_double, unsigned nudge, kiln_error *error)
{
    bool ok = true;
    for (size_t side = 0; ok && side < 2 && self->sides[side].plan; side++) {
        kiln_rerun rerun;
        ok = kiln_rerun_make(&rerun, self->sides[side], (kiln_rerun_way){in_double, nudge, false},
                             self->progress, error);
        for (size_t i = 0; ok && i < self->count; i++)
            ok = !concerns(&self->disputes[i], side) ||
                 take_output(&self->disputes[i], &rerun, side, in_double, nudge, error);
        kiln_rerun_clear(&rerun);
    }
    return ok;
}

static bool run_nudged(const inquiry *self, bool in_double, kiln_error *error)
{
    bool ok = true;
    for (unsigned nudge = 1; ok && nudge <= nudges; nudge++)
        ok = run_sides(self, in_double, nudge, error);
    return ok;
}

/* Gives whether nudging could change any ruling. */
static bool weigh(const inquiry *self, kiln_measured measured)
{
    bool needs_nudging = false;
    for (size_t i = 0; i < self->count; i++) {
        kiln_dispute *dispute = &self->disputes[i];
        dispute->evidence.measured = measured;
        kiln_ruling *ruling =
            dispute->is_sum ? &dispute->finding->sum.ruling : &dispute->finding->ruling;
        *ruling = kiln_evidence_weigh(&dispute->evidence);
        needs_nudging |= ruling->needs_nudging;
    }
    return needs_nudging;
}

static bool any(const inquiry *self, bool (*holds)(const kiln_evidence *))
{
    for (size_t i = 0; i < self->count; i++)
        if (holds(&self->disputes[i].evidence))
            return true;
    return false;
}

static bool is_double(const kiln_evidence *evidence)
{
    return evidence->scalar == KILN_DOUBLE;
}

/* There is nothing wider than a double. */
static bool can_widen(const inquiry *self)
{
    return !any(self, is_double) && kiln_rerun_can_widen(self->sides[0], self->progress) &&
           (!self->sides[1].plan || kiln_rerun_can_widen(self->sides[1], self->progress));
}

static bool rule_in_double(const inquiry *self, kiln_error *error)
{
    if (!weigh(self, KILN_MEASURED_IN_DOUBLE))
        return true;
    const bool ok = run_nudged(self, true, error) || !kiln_rerun_is_fatal(error);
    weigh(self, KILN_MEASURED_IN_DOUBLE);
    return ok;
}

/* A way that the device has no room for gives way to the next. */
static bool measure(const inquiry *self, kiln_error *error)
{
    if (can_widen(self)) {
        const bool has_run = run_sides(self, true, 0, error);
        if (!has_run && kiln_rerun_is_fatal(error))
            return false;
        if (has_run && !any(self, kiln_evidence_is_distorted))
            return rule_in_double(self, error);
    }
    const bool nudged = run_nudged(self, false, error);
    weigh(self, nudged ? KILN_MEASURED_BY_NUDGING : KILN_MEASURED_NOT);
    return nudged || !kiln_rerun_is_fatal(error);
}

/* A plain difference is worth a build only if one nudge, which needs none, moves it as far. */
static bool measure_if_in_doubt(const inquiry *self, kiln_error *error)
{
    if (any(self, kiln_evidence_is_open))
        return measure(self, error);
    if (!run_sides(self, false, nudges, error))
        return !kiln_rerun_is_fatal(error);
    const bool is_unstable = any(self, kiln_evidence_is_unstable);
    for (size_t i = 0; is_unstable && i < self->count; i++) {
        const kiln_evidence *evidence = &self->disputes[i].evidence;
        memset(evidence->sensitivity, 0, evidence->count * sizeof *evidence->sensitivity);
    }
    return !is_unstable || measure(self, error);
}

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
        !finding->reference.methods->magnitude || finding->census.largest_error <= coarse)
        return true;
    finding->tolerance.most_by_terms = coarse;
    return kiln_census_take(finding, error);
}

static bool open_dispute(inquiry *self, kiln_finding *finding, bool is_sum, kiln_error *error)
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
    const size_t arrays = execution->plan->array_count;
    inquiry self = {{{execution->program, execution->plan, false}},
                    execution->progress,
                    .disputes = calloc(2 * arrays + 1, sizeof *self.disputes)};
    bool ok = self.disputes || kiln_fail_memory(error);
    for (size_t i = 0; ok && i < arrays; i++)
        ok = limit_terms(&findings[i], error);
    for (size_t i = 0; ok && i < 2 * arrays; i++)
        ok = open_dispute(&self, &findings[i / 2], i % 2, error);
    for (size_t i = 0; i < self.count; i++)
        self.sides[1] = concerns(&self.disputes[i], 1) ? reference : self.sides[1];
    ok = ok && (self.count == 0 || measure_if_in_doubt(&self, error));
    for (size_t i = 0; i < self.count; i++) {
        ok = ok && excuse(&self.disputes[i], error);
        kiln_dispute_clear(&self.disputes[i]);
    }
    free(self.disputes);
    return ok;
}

#include "judge/hearing.h"

#include "base/host.h"

#include <math.h>
#include <string.h>

/* The first moves every input up, and the others each at random. */
static const unsigned nudges = 3;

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

static bool run_sides(const kiln_hearing *self, bool in_double, unsigned nudge, kiln_error *error)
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

static bool run_nudged(const kiln_hearing *self, bool in_double, kiln_error *error)
{
    bool ok = true;
    for (unsigned nudge = 1; ok && nudge <= nudges; nudge++)
        ok = run_sides(self, in_double, nudge, error);
    return ok;
}

/* Gives whether nudging could change any ruling. */
static bool weigh(const kiln_hearing *self, kiln_measured measured)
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

static bool any(const kiln_hearing *self, bool (*holds)(const kiln_evidence *))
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
static bool can_widen(const kiln_hearing *self)
{
    return !any(self, is_double) && kiln_rerun_can_widen(self->sides[0], self->progress) &&
           (!self->sides[1].plan || kiln_rerun_can_widen(self->sides[1], self->progress));
}

static bool rule_in_double(const kiln_hearing *self, kiln_error *error)
{
    if (!weigh(self, KILN_MEASURED_IN_DOUBLE))
        return true;
    const bool ok = run_nudged(self, true, error) || !kiln_rerun_is_fatal(error);
    weigh(self, KILN_MEASURED_IN_DOUBLE);
    return ok;
}

/* A way that the device has no room for gives way to the next. */
static bool measure(const kiln_hearing *self, kiln_error *error)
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
bool kiln_hearing_hold(const kiln_hearing *self, kiln_error *error)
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

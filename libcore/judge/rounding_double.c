/* The rules for a kernel that was rebuilt in double. */
#include "judge/scales.h"

#include <float.h>
#include <math.h>

/* A nudge that moves an output further has crossed a threshold. */
static const double threshold_ulps = 128;
/* Of data from elsewhere: a long sum in float is off by this much. */
static const double foreign_share = 5e-5;

static bool is_data(const kiln_evidence *evidence)
{
    return evidence->pedigree == KILN_PEDIGREE_LISTED ||
           evidence->pedigree == KILN_PEDIGREE_FOREIGN;
}

/* What may be left of an element's rounding. A tail, as of 1 - erf(x), loses a double's digits too.
 * Data have rounding of their own, so there the double need only be far nearer. */
static double rounding_in_double(const kiln_scales *self, double rounding)
{
    const double tail = KILN_SPECK_ULPS * DBL_EPSILON;
    const double left = fmin(KILN_LEFT_IN_DOUBLE * (self->kernel_noise + self->reference_noise),
                             fmax(rounding / KILN_MARGIN, tail));
    return is_data(self->evidence) ? fmax(left, rounding / KILN_MARGIN) : left;
}

/* Constants that were typed to a float's digits move an output as nudged inputs do. So do inputs
 * that the maker of some data had in double. */
static bool agrees_in_double(kiln_scales *self, size_t i, double error)
{
    const kiln_evidence *evidence = self->evidence;
    const double truth = kiln_evidence_truth(evidence, i);
    const double apart = kiln_distance(evidence->got_wide[i], truth);
    if (!isfinite(apart) || apart == 0)
        return apart == 0;
    const double rounding = error + kiln_distance(evidence->wanted[i], truth);
    const double allowed =
        (evidence->wanted_wide ? kiln_scalar_epsilon(evidence->scalar) * fabs(truth)
                               : fmin(evidence->slack[i], self->coarse)) +
        (isfinite(rounding) ? rounding_in_double(self, rounding) : 0);
    const double share =
        is_data(evidence) ? kiln_coarse_share(KILN_FLOAT) : threshold_ulps * self->epsilon;
    const double most = share * fmax(fabs(truth), self->typical);
    self->ruling.needs_nudging |= apart > allowed && apart <= allowed + 2 * most;
    return apart <= allowed + 2 * fmin(evidence->sensitivity[i], most);
}

/* The kernel computes the right function, and `error` is its rounding. */
static kiln_difference weigh_rounding(kiln_scales *self, size_t i, double error)
{
    const kiln_evidence *evidence = self->evidence;
    const double truth = kiln_evidence_truth(evidence, i);
    if (error <= fmin(self->coarse, fmax(KILN_GROSS_SHARE * fabs(truth), self->floor)) ||
        (self->is_all_zero && (kiln_scales_is_speck(self, error) || error <= evidence->slack[i])))
        return KILN_DIFFERENCE_ROUNDING;
    if (!isfinite(error))
        return KILN_DIFFERENCE_INACCURATE;
    const double unavoidable = fmax(evidence->slack[i], 2 * KILN_MARGIN * evidence->sensitivity[i]);
    const double as_reference = kiln_scales_share(
        self, i, kiln_distance(evidence->wanted[i], truth), self->reference_noise);
    if (error <= fmin(self->gross, fmax(unavoidable, as_reference)) ||
        error <= fmin(kiln_scales_drift(self), KILN_GROSS_SHARE * fabs(truth)))
        return KILN_DIFFERENCE_ROUNDING;
    self->ruling.needs_nudging = true;
    if (error <= self->coarse)
        return kiln_scales_doubt(self, KILN_DOUBT_SMALL_ELEMENTS);
    if (error <= fmax(unavoidable, KILN_MARGIN * self->ruling.reference_error) ||
        (self->is_all_zero && error <= kiln_coarse_share(evidence->scalar) * evidence->input_scale))
        return kiln_scales_doubt(self, KILN_DOUBT_TOUCHY_INPUTS);
    return KILN_DIFFERENCE_INACCURATE;
}

/* Data may have been computed in float, with rounding like the kernel's. */
static kiln_difference weigh_against_data(kiln_scales *self, size_t i, double error)
{
    const kiln_evidence *evidence = self->evidence;
    const double apart = kiln_distance(evidence->got[i], evidence->wanted[i]);
    const bool is_like_rounding =
        apart <=
        fmax(kiln_scales_share(self, i, error, self->kernel_noise), kiln_scales_leeway(self, i));
    if (is_like_rounding && apart <= self->coarse)
        return KILN_DIFFERENCE_ROUNDING;
    self->ruling.needs_nudging |= apart <= self->gross;
    if (apart <= self->gross && (is_like_rounding || apart <= 2 * evidence->sensitivity[i]))
        return kiln_scales_doubt(self, KILN_DOUBT_EXPECTATION);
    /* Where the kernel had nothing to round, no other method would have either. */
    const bool rounds = error > 0 || (self->kernel_noise > 0 &&
                                      apart <= KILN_GROSS_SHARE * fabs(evidence->wanted[i]));
    return evidence->pedigree == KILN_PEDIGREE_FOREIGN && rounds &&
                   apart <= foreign_share * self->typical
               ? kiln_scales_doubt(self, KILN_DOUBT_EXPECTATION)
               : KILN_DIFFERENCE_MISTAKE;
}

/* An iteration can magnify even a double's rounding until nothing else is left. */
static bool is_chaotic(kiln_scales *self, size_t i)
{
    const kiln_evidence *evidence = self->evidence;
    const bool both_stray = fmin(self->kernel_noise, self->reference_noise) > self->gross;
    self->ruling.needs_nudging |= both_stray;
    return both_stray && kiln_distance(evidence->got_wide[i], evidence->wanted_wide[i]) <=
                             KILN_MARGIN * evidence->sensitivity[i];
}

kiln_difference kiln_weigh_in_double(kiln_scales *self, size_t i)
{
    const kiln_evidence *evidence = self->evidence;
    const double error = kiln_distance(evidence->got[i], evidence->got_wide[i]);
    if (agrees_in_double(self, i, error))
        return weigh_rounding(self, i, error);
    if (is_data(evidence))
        return weigh_against_data(self, i, error);
    if (evidence->wanted_wide && is_chaotic(self, i))
        return kiln_scales_doubt(self, KILN_DOUBT_TOUCHY_INPUTS);
    /* Halves are rounded as they are stored, even by a kernel in double. */
    return evidence->scalar == KILN_HALF &&
                   kiln_distance(evidence->got[i], evidence->wanted[i]) <= evidence->grain
               ? kiln_scales_doubt(self, KILN_DOUBT_TOUCHY_INPUTS)
               : KILN_DIFFERENCE_MISTAKE;
}

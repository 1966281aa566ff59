#include "judge/rounding.h"

#include "base/size.h"
#include "judge/scales.h"

#include <math.h>

/* What a double's own rounding reaches in a long computation. */
static const double double_share = 1e-10;
static const double magnified_ulps = 32;

kiln_difference kiln_difference_unmeasured(kiln_scalar scalar, double error, double scale)
{
    return error > kiln_coarse_share(scalar) * scale ? KILN_DIFFERENCE_MISTAKE
                                                     : KILN_DIFFERENCE_UNDECIDED;
}

/* Nudges do not show the drift of a long sum, nor that a function's few ULP are magnified as an
 * input's one is. That is never grounds to pass, only not to blame. */
static double benefit_of_the_doubt(const kiln_scales *self, size_t i)
{
    const kiln_evidence *evidence = self->evidence;
    const double size = fmax(fabs(evidence->wanted[i]), fmax(self->typical, evidence->input_scale));
    const double magnified = fmin(self->gross, magnified_ulps * self->sensitivity);
    const double least = fmax(magnified, evidence->grain);
    if (!evidence->method.may_drift)
        return fmax(fmin(self->coarse, KILN_SPECK_ULPS * self->epsilon * size), least);
    return fmax(fmax(self->coarse, kiln_scales_drift(self)), least);
}

static kiln_difference weigh_without_double(kiln_scales *self, size_t i)
{
    const kiln_evidence *evidence = self->evidence;
    const double apart = kiln_distance(evidence->got[i], evidence->wanted[i]);
    if (!isfinite(apart))
        return KILN_DIFFERENCE_MISTAKE;
    const bool is_in_slack = apart <= evidence->slack[i];
    const bool is_explained =
        is_in_slack || apart <= kiln_scales_share(self, i, 0, self->sensitivity) +
                                    kiln_scales_leeway(self, i) +
                                    double_share * fabs(evidence->wanted[i]);
    const bool is_nothing = self->is_all_zero && (is_in_slack || kiln_scales_is_speck(self, apart));
    if (is_explained && (is_nothing || apart <= (is_in_slack ? self->gross : self->coarse)))
        return KILN_DIFFERENCE_ROUNDING;
    if (is_explained && (is_in_slack || apart <= self->gross || kiln_scales_is_speck(self, apart)))
        return kiln_scales_doubt(self, KILN_DOUBT_TOUCHY_INPUTS);
    return is_nothing || apart <= benefit_of_the_doubt(self, i)
               ? kiln_scales_doubt(self, KILN_DOUBT_NO_DOUBLE)
               : KILN_DIFFERENCE_MISTAKE;
}

kiln_ruling kiln_evidence_weigh(kiln_evidence *evidence)
{
    kiln_scales self = kiln_scales_make(evidence);
    kiln_ruling *ruling = &self.ruling;
    for (size_t i = 0; i < evidence->count; i++) {
        if (i % KILN_NEIGHBOURS == 0)
            kiln_scales_move(&self, kiln_size_min(i + KILN_NEIGHBOURS, evidence->count));
        if (!evidence->differences[i])
            continue;
        const kiln_difference kind = evidence->measured == KILN_MEASURED_IN_DOUBLE
                                         ? kiln_weigh_in_double(&self, i)
                                         : weigh_without_double(&self, i);
        evidence->differences[i] = (unsigned char)kind;
        ruling->worst = kind > ruling->worst ? kind : ruling->worst;
        if (kind == KILN_DIFFERENCE_ROUNDING)
            ruling->allowed =
                fmax(ruling->allowed, kiln_distance(evidence->got[i], evidence->wanted[i]));
    }
    return *ruling;
}

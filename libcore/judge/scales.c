#include "judge/scales.h"

#include "base/size.h"

#include <float.h>
#include <math.h>

enum {
    MOST_LUCK = 256, /* times an element's own error: a huge neighbour's is no measure of it */
    LOOSE_ULPS = 16, /* what OpenCL allows pow() and its like */
};

/* Both kernels may overflow alike, which is no error of either. */
static double largest_error(const kiln_evidence *evidence, const double *a, const double *b,
                            size_t first, size_t end)
{
    double largest = 0;
    for (size_t i = first; i < end; i++) {
        const double error = kiln_distance(a[i], b ? b[i] : 0);
        largest = isfinite(error) || evidence->differences[i] ? fmax(largest, error) : largest;
    }
    return largest;
}

double kiln_scales_share(const kiln_scales *self, size_t i, double own, double neighbours)
{
    const double size = fabs(kiln_evidence_truth(self->evidence, i));
    own =
        fmax(fmax(own, self->evidence->sensitivity[i]), isfinite(size) ? self->epsilon * size : 0);
    return KILN_MARGIN * fmin(neighbours, MOST_LUCK * own);
}

double kiln_scales_leeway(const kiln_scales *self, size_t i)
{
    const kiln_evidence *evidence = self->evidence;
    return evidence->method.calls_loose_functions && isfinite(evidence->wanted[i])
               ? 2 * LOOSE_ULPS * self->epsilon * fabs(evidence->wanted[i])
               : 0;
}

bool kiln_scales_is_speck(const kiln_scales *self, double error)
{
    return error <= KILN_SPECK_ULPS * self->epsilon * self->evidence->input_scale;
}

double kiln_scales_drift(const kiln_scales *self)
{
    return fmin(self->gross, self->evidence->terms * self->epsilon / 2 * self->ruling.scale);
}

kiln_difference kiln_scales_doubt(kiln_scales *self, kiln_doubt why)
{
    self->ruling.doubt = why;
    return KILN_DIFFERENCE_UNDECIDED;
}

/* Where terms cancel, an element is as far off as those that kept their digits, or by an ULP of the
 * inputs. */
static double find_floor(const kiln_scales *self)
{
    const kiln_evidence *evidence = self->evidence;
    const double share = kiln_coarse_share(evidence->scalar);
    double sound = self->epsilon * fmax(self->typical, evidence->input_scale);
    for (size_t i = 0; i < evidence->count; i++) {
        const double error = kiln_distance(evidence->got[i], evidence->got_wide[i]);
        sound = error < share * fabs(evidence->got_wide[i]) ? fmax(sound, error) : sound;
    }
    return fmin(KILN_MARGIN * sound, share * self->typical);
}

kiln_scales kiln_scales_make(const kiln_evidence *evidence)
{
    const kiln_sizes sizes = kiln_evidence_sizes(evidence);
    const size_t count = evidence->count;
    kiln_scales self = {
        evidence,
        {evidence->measured, .kernel_error = NAN, .reference_error = NAN,
         .unavoidable = fmax(largest_error(evidence, evidence->slack, NULL, 0, count),
                             largest_error(evidence, evidence->sensitivity, NULL, 0, count)),
         .scale = sizes.largest, .is_of_halves = evidence->scalar == KILN_HALF},
        .epsilon = evidence->scalar == KILN_DOUBLE || evidence->rounds_in_halves
                       ? kiln_scalar_epsilon(evidence->scalar)
                       : FLT_EPSILON,
        .typical = sizes.typical,
        .coarse = kiln_coarse_share(evidence->scalar) * sizes.largest,
        .gross = KILN_GROSS_SHARE * sizes.largest,
    };
    const double apart = largest_error(evidence, evidence->got, evidence->wanted, 0, count);
    self.is_all_zero = isfinite(apart) && sizes.largest <= KILN_LEFT_IN_DOUBLE * apart;
    if (evidence->measured != KILN_MEASURED_IN_DOUBLE)
        return self;
    self.floor = find_floor(&self);
    self.ruling.kernel_error = largest_error(evidence, evidence->got, evidence->got_wide, 0, count);
    if (evidence->wanted_wide)
        self.ruling.reference_error =
            largest_error(evidence, evidence->wanted, evidence->wanted_wide, 0, count);
    return self;
}

void kiln_scales_move(kiln_scales *self, size_t end)
{
    const kiln_evidence *evidence = self->evidence;
    const size_t first = end - kiln_size_min(end, KILN_NEIGHBOURS);
    self->sensitivity = largest_error(evidence, evidence->sensitivity, NULL, first, end);
    if (evidence->measured != KILN_MEASURED_IN_DOUBLE)
        return;
    self->kernel_noise = largest_error(evidence, evidence->got, evidence->got_wide, first, end);
    if (evidence->wanted_wide)
        self->reference_noise =
            largest_error(evidence, evidence->wanted, evidence->wanted_wide, first, end);
}

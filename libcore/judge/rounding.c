#include "judge/rounding.h"

#include "base/size.h"

#include <math.h>

enum {
    NEIGHBOURS = 32, /* one element's rounding is a matter of chance, so they share their worst */
    MARGIN = 8,      /* over a measured error, before it counts as another kind */
    /* In ULP of the largest value. A nudge that moves an output further has crossed a threshold. */
    MOST_SENSITIVITY = 128,
};

/* A difference that no method's rounding is expected to pass, as a share of the largest value. */
static double coarse_share(kiln_scalar scalar)
{
    return scalar == KILN_HALF ? 4e-3 : scalar == KILN_FLOAT ? 5e-4 : 1e-9;
}

/* Of data from elsewhere: a long sum in float is off by this much. */
static const double foreign_share = 5e-5;
/* Beyond this share, nothing is called rounding. */
static const double gross_share = 0.02;
/* What a double's own rounding reaches in a long computation. */
static const double double_share = 1e-12;

static double distance(double a, double b)
{
    if (isfinite(a) && isfinite(b))
        return fabs(a - b);
    return a == b || (isnan(a) && isnan(b)) ? 0 : INFINITY;
}

static double largest_distance(const double *a, const double *b, size_t first, size_t end)
{
    double largest = 0;
    for (size_t i = first; i < end; i++)
        largest = fmax(largest, distance(a[i], b ? b[i] : 0));
    return largest;
}

bool kiln_evidence_is_open(const kiln_evidence *evidence)
{
    /* A reference kernel may itself be the one that is far off. */
    for (size_t i = 0; i < evidence->count; i++)
        if (evidence->differences[i] &&
            (evidence->pedigree == KILN_PEDIGREE_KERNEL ||
             distance(evidence->got[i], evidence->wanted[i]) <= gross_share * evidence->scale))
            return true;
    return false;
}

static double most_sensitivity(const kiln_evidence *evidence)
{
    return MOST_SENSITIVITY * kiln_scalar_epsilon(KILN_FLOAT) * evidence->scale;
}

static double truth_at(const kiln_evidence *evidence, size_t i)
{
    return (evidence->wanted_wide ? evidence->wanted_wide : evidence->wanted)[i];
}

/* Constants that were typed to a float's digits move an output as nudged inputs do. */
static bool agrees_in_double(const kiln_evidence *evidence, size_t i)
{
    const double truth = truth_at(evidence, i);
    const double rounding =
        distance(evidence->got[i], evidence->got_wide[i]) + distance(evidence->wanted[i], truth);
    const double allowed = evidence->wanted_wide
                               ? kiln_scalar_epsilon(evidence->scalar) * fabs(truth) +
                                     (isfinite(rounding) ? 1e-6 * rounding : 0)
                               : evidence->slack[i];
    const double apart = distance(evidence->got_wide[i], truth);
    return apart == 0 ||
           (isfinite(apart) &&
            apart <= allowed + 2 * fmin(evidence->sensitivity[i], most_sensitivity(evidence)));
}

/* `noise` is the kernel's rounding among the element's neighbours. */
static kiln_difference weigh_in_double(const kiln_evidence *evidence, size_t i, double noise,
                                       const kiln_ruling *ruling)
{
    const double coarse = coarse_share(evidence->scalar) * ruling->scale;
    const double error = distance(evidence->got[i], evidence->got_wide[i]);
    if (agrees_in_double(evidence, i)) {
        if (error <= coarse)
            return KILN_DIFFERENCE_ROUNDING;
        const double excuse = MARGIN * fmax(evidence->wanted_wide ? ruling->reference_error : 0,
                                            2 * evidence->sensitivity[i]);
        if (error > excuse)
            return KILN_DIFFERENCE_INACCURATE;
        return error <= gross_share * ruling->scale ? KILN_DIFFERENCE_ROUNDING
                                                    : KILN_DIFFERENCE_UNDECIDED;
    }
    if (evidence->pedigree == KILN_PEDIGREE_EXACT || evidence->pedigree == KILN_PEDIGREE_KERNEL)
        return KILN_DIFFERENCE_MISTAKE;
    const double apart = distance(evidence->got[i], evidence->wanted[i]);
    if (apart <= fmin(MARGIN * noise, coarse))
        return KILN_DIFFERENCE_ROUNDING;
    /* Where the kernel had nothing to round, no other method would have either. */
    return evidence->pedigree == KILN_PEDIGREE_FOREIGN && noise > 0 &&
                   apart <= foreign_share * ruling->scale
               ? KILN_DIFFERENCE_UNDECIDED
               : KILN_DIFFERENCE_MISTAKE;
}

kiln_difference kiln_difference_unmeasured(kiln_scalar scalar, double error, double scale)
{
    return error > coarse_share(scalar) * scale ? KILN_DIFFERENCE_MISTAKE
                                                : KILN_DIFFERENCE_UNDECIDED;
}

/* `noise` is the sensitivity among the element's neighbours. */
static kiln_difference weigh_without_double(const kiln_evidence *evidence, size_t i, double noise)
{
    const double apart = distance(evidence->got[i], evidence->wanted[i]);
    if (kiln_difference_unmeasured(evidence->scalar, apart, evidence->scale) ==
        KILN_DIFFERENCE_MISTAKE)
        return KILN_DIFFERENCE_MISTAKE;
    return apart <= MARGIN * noise + double_share * fabs(evidence->wanted[i])
               ? KILN_DIFFERENCE_ROUNDING
               : KILN_DIFFERENCE_UNDECIDED;
}

static kiln_ruling start_ruling(const kiln_evidence *evidence)
{
    kiln_ruling ruling = {evidence->measured, .kernel_error = NAN, .reference_error = NAN,
                          .scale = evidence->scale};
    if (evidence->measured != KILN_MEASURED_IN_DOUBLE)
        return ruling;
    ruling.kernel_error = largest_distance(evidence->got, evidence->got_wide, 0, evidence->count);
    if (evidence->wanted_wide)
        ruling.reference_error =
            largest_distance(evidence->wanted, evidence->wanted_wide, 0, evidence->count);
    for (size_t i = 0; i < evidence->count;
         i++) /* the reference may have overflowed, or lost all */
        ruling.scale =
            fmax(ruling.scale, isfinite(truth_at(evidence, i)) ? fabs(truth_at(evidence, i)) : 0);
    return ruling;
}

kiln_ruling kiln_evidence_weigh(kiln_evidence *evidence)
{
    kiln_ruling ruling = start_ruling(evidence);
    const bool in_double = evidence->measured == KILN_MEASURED_IN_DOUBLE;
    for (size_t first = 0; first < evidence->count; first += NEIGHBOURS) {
        const size_t end = kiln_size_min(first + NEIGHBOURS, evidence->count);
        const size_t from = end - kiln_size_min(end, NEIGHBOURS);
        const double noise = in_double
                                 ? largest_distance(evidence->got, evidence->got_wide, from, end)
                                 : largest_distance(evidence->sensitivity, NULL, from, end);
        for (size_t i = first; i < end; i++) {
            if (!evidence->differences[i])
                continue;
            const kiln_difference kind = in_double ? weigh_in_double(evidence, i, noise, &ruling)
                                                   : weigh_without_double(evidence, i, noise);
            evidence->differences[i] = (unsigned char)kind;
            ruling.worst = kind > ruling.worst ? kind : ruling.worst;
            if (kind == KILN_DIFFERENCE_ROUNDING)
                ruling.allowed =
                    fmax(ruling.allowed, distance(evidence->got[i], evidence->wanted[i]));
        }
    }
    return ruling;
}

bool kiln_evidence_needs_nudging(const kiln_evidence *evidence)
{
    for (size_t i = 0; i < evidence->count; i++)
        if (evidence->differences[i] == KILN_DIFFERENCE_INACCURATE ||
            (evidence->differences[i] > KILN_DIFFERENCE_ROUNDING &&
             distance(evidence->got_wide[i], truth_at(evidence, i)) <=
                 2 * most_sensitivity(evidence)))
            return true;
    return false;
}

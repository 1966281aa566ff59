#include "judge/evidence.h"

#include <float.h>
#include <math.h>

enum {
    FAR = 64, /* times, between two differences that have no common cause */
    EXPONENTS = DBL_MAX_EXP - DBL_MIN_EXP + 1,
};

double kiln_distance(double a, double b)
{
    if (isfinite(a) && isfinite(b))
        return fabs(a - b);
    return a == b || (isnan(a) && isnan(b)) ? 0 : INFINITY;
}

kiln_sizes kiln_evidence_sizes(const kiln_evidence *evidence)
{
    const double least = kiln_scalar_tiny(evidence->scalar);
    const double most = evidence->count > 1 ? kiln_scalar_highest(evidence->scalar) : DBL_MAX;
    size_t counts[EXPONENTS] = {0};
    size_t total = 0;
    /* A reference in double replaces one that may have overflowed, or lost every digit. */
    const bool is_replaced = evidence->measured == KILN_MEASURED_IN_DOUBLE && evidence->wanted_wide;
    double largest = is_replaced && evidence->grain == 0 ? 0 : evidence->scale;
    for (size_t i = 0; i < evidence->count; i++) {
        const double size = fabs(kiln_evidence_truth(evidence, i));
        largest = size <= most ? fmax(largest, size) : largest;
        if (size >= least && size <= most) {
            counts[ilogb(size) + 1 - DBL_MIN_EXP]++;
            total++;
        }
    }
    int bin = EXPONENTS - 1;
    for (size_t above = counts[bin]; bin > 0 && above <= total / 4;)
        above += counts[--bin];
    const bool has_spread = evidence->count > 1 && total > 0;
    return (kiln_sizes){largest, has_spread ? fmin(ldexp(1, bin + DBL_MIN_EXP), largest) : largest};
}

bool kiln_evidence_is_open(const kiln_evidence *evidence)
{
    const double near = fmax(KILN_GROSS_SHARE * evidence->scale, evidence->grain);
    const double near_zero = kiln_coarse_share(evidence->scalar) * evidence->input_scale;
    for (size_t i = 0; i < evidence->count; i++) {
        const double apart = kiln_distance(evidence->got[i], evidence->wanted[i]);
        /* A reference kernel may itself be far off, and a kernel may have overflowed. */
        if (evidence->differences[i] &&
            (evidence->pedigree == KILN_PEDIGREE_KERNEL || !isfinite(evidence->got[i]) ||
             apart <= fmax(near, evidence->slack[i]) ||
             (FAR * evidence->scale < apart && apart <= near_zero)))
            return true;
    }
    return false;
}

bool kiln_evidence_is_unstable(const kiln_evidence *evidence)
{
    for (size_t i = 0; i < evidence->count; i++)
        if (evidence->differences[i] &&
            FAR * evidence->sensitivity[i] >= kiln_distance(evidence->got[i], evidence->wanted[i]))
            return true;
    return false;
}

bool kiln_evidence_is_distorted(const kiln_evidence *evidence)
{
    const double *truths = evidence->wanted_wide ? evidence->wanted_wide : evidence->wanted;
    double in_float = 0;
    double in_double = 0;
    for (size_t i = 0; i < evidence->count; i++) {
        in_float = fmax(in_float, kiln_distance(evidence->got[i], evidence->wanted[i]));
        if (isfinite(evidence->got[i]))
            in_double = fmax(in_double, kiln_distance(evidence->got_wide[i], truths[i]));
    }
    return in_double > fmax(FAR * in_float, kiln_coarse_share(evidence->scalar) * evidence->scale);
}

#include "samples/reduction.h"

#include "base/size.h"

#include <math.h>

enum {
    LANES = 64
};

/* Rounding errors scale with the partial sums. The sum of all |terms| bounds those in any order,
 * but a tolerance that wide would hide thousands of lost terms. So they are measured instead, over
 * interleaved lanes as devices form them. */
kiln_data_facts kiln_reduction_survey(const kiln_host_job *job, const float *x, const float *y)
{
    const double whole = 0x1.8p52; /* adding it drops a fraction */
    double sums[LANES] = {0};
    double largest[LANES] = {0};
    double fractions[LANES] = {0};
    for (size_t first = 0; first < job->n; first += LANES) {
        const size_t count = kiln_size_min(LANES, job->n - first);
        for (size_t lane = 0; lane < count; lane++) {
            const double term = (double)x[first + lane] * (y ? y[first + lane] : 1);
            sums[lane] += term;
            largest[lane] = fabs(sums[lane]) > largest[lane] ? fabs(sums[lane]) : largest[lane];
            fractions[lane] += fabs(term * 16 + whole - whole - term * 16);
        }
    }
    double magnitude = 0;
    bool sixteenths = true;
    for (size_t lane = 0; lane < LANES; lane++) {
        magnitude += largest[lane];
        sixteenths = sixteenths && fractions[lane] == 0;
    }
    job->notes[0] = magnitude;
    /* A float holds every sixteenth up to 2²⁰. The default inputs stay within that. */
    return (kiln_data_facts){.exact = sixteenths && magnitude < 0x1p19};
}

double kiln_reduction_magnitude(const kiln_host_job *job, size_t index)
{
    (void)index;
    return job->notes[0];
}

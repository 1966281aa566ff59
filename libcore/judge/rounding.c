#include "judge/rounding.h"

#include "base/size.h"

#include <float.h>
#include <math.h>

enum {
    NEIGHBOURS = 32, /* one element's rounding is a matter of chance, so they share their worst, */
    MOST_LUCK = 256, /* up to this many times its own: a huge neighbour's is no measure of it */
    MARGIN = 8,      /* over a measured error, before it counts as another kind */
    LOOSE_ULPS = 16, /* what OpenCL allows pow() and its like */
    SPECK_ULPS = 64, /* of the inputs: what they leave behind when they cancel */
    THRESHOLD_ULPS = 128, /* a nudge that moves an output further has crossed a threshold */
};

/* Of data from elsewhere: a long sum in float is off by this much. */
static const double foreign_share = 5e-5;
/* What a double's own rounding reaches in a long computation. */
static const double double_share = 1e-10;
/* Of a float's rounding: the most that is left of it in double. */
static const double left_in_double = 1e-6;

typedef struct {
    const kiln_evidence *evidence;
    kiln_ruling ruling;
    double epsilon;   /* of the arithmetic, which for halves is a float's */
    double typical;   /* see kiln_sizes */
    double coarse;    /* kiln_coarse_share() of the largest value */
    double gross;     /* likewise */
    double floor;     /* an error that even a small element may have */
    bool is_all_zero; /* so that there is no value to measure an error by */
    /* The worst among the element's neighbours: */
    double kernel_noise;
    double reference_noise;
    double sensitivity;
} scales;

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

static double shared(const scales *self, size_t i, double own, double neighbours)
{
    const double size = fabs(kiln_evidence_truth(self->evidence, i));
    own =
        fmax(fmax(own, self->evidence->sensitivity[i]), isfinite(size) ? self->epsilon * size : 0);
    return MARGIN * fmin(neighbours, MOST_LUCK * own);
}

static double loose_functions_allow(const scales *self, size_t i)
{
    const kiln_evidence *evidence = self->evidence;
    return evidence->method.calls_loose_functions && isfinite(evidence->wanted[i])
               ? 2 * LOOSE_ULPS * self->epsilon * fabs(evidence->wanted[i])
               : 0;
}

static bool is_speck(const scales *self, double error)
{
    return error <= SPECK_ULPS * self->epsilon * self->evidence->input_scale;
}

/* The most that rounding piles up when the inputs are added one by one. */
static double drift(const scales *self)
{
    return fmin(self->gross, self->evidence->terms * self->epsilon / 2 * self->ruling.scale);
}

static kiln_difference doubt(scales *self, kiln_doubt why)
{
    self->ruling.doubt = why;
    return KILN_DIFFERENCE_UNDECIDED;
}

static bool is_data(const kiln_evidence *evidence)
{
    return evidence->pedigree == KILN_PEDIGREE_LISTED ||
           evidence->pedigree == KILN_PEDIGREE_FOREIGN;
}

/* What may be left of an element's rounding. A tail, as of 1 - erf(x), loses a double's digits too.
 * Data have rounding of their own, so there the double need only be far nearer. */
static double rounding_in_double(const scales *self, double rounding)
{
    const double tail = SPECK_ULPS * DBL_EPSILON;
    const double left = fmin(left_in_double * (self->kernel_noise + self->reference_noise),
                             fmax(rounding / MARGIN, tail));
    return is_data(self->evidence) ? fmax(left, rounding / MARGIN) : left;
}

/* Constants that were typed to a float's digits move an output as nudged inputs do. So do inputs
 * that the maker of some data had in double. */
static bool agrees_in_double(scales *self, size_t i, double error)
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
        is_data(evidence) ? kiln_coarse_share(KILN_FLOAT) : THRESHOLD_ULPS * self->epsilon;
    const double most = share * fmax(fabs(truth), self->typical);
    self->ruling.needs_nudging |= apart > allowed && apart <= allowed + 2 * most;
    return apart <= allowed + 2 * fmin(evidence->sensitivity[i], most);
}

/* The kernel computes the right function, and `error` is its rounding. */
static kiln_difference weigh_rounding(scales *self, size_t i, double error)
{
    const kiln_evidence *evidence = self->evidence;
    const double truth = kiln_evidence_truth(evidence, i);
    if (error <= fmin(self->coarse, fmax(KILN_GROSS_SHARE * fabs(truth), self->floor)) ||
        (self->is_all_zero && (is_speck(self, error) || error <= evidence->slack[i])))
        return KILN_DIFFERENCE_ROUNDING;
    if (!isfinite(error))
        return KILN_DIFFERENCE_INACCURATE;
    const double unavoidable = fmax(evidence->slack[i], 2 * MARGIN * evidence->sensitivity[i]);
    const double as_reference =
        shared(self, i, kiln_distance(evidence->wanted[i], truth), self->reference_noise);
    if (error <= fmin(self->gross, fmax(unavoidable, as_reference)) ||
        error <= fmin(drift(self), KILN_GROSS_SHARE * fabs(truth)))
        return KILN_DIFFERENCE_ROUNDING;
    self->ruling.needs_nudging = true;
    if (error <= self->coarse)
        return doubt(self, KILN_DOUBT_SMALL_ELEMENTS);
    if (error <= fmax(unavoidable, MARGIN * self->ruling.reference_error) ||
        (self->is_all_zero && error <= kiln_coarse_share(evidence->scalar) * evidence->input_scale))
        return doubt(self, KILN_DOUBT_TOUCHY_INPUTS);
    return KILN_DIFFERENCE_INACCURATE;
}

/* Data may have been computed in float, with rounding like the kernel's. */
static kiln_difference weigh_against_data(scales *self, size_t i, double error)
{
    const kiln_evidence *evidence = self->evidence;
    const double apart = kiln_distance(evidence->got[i], evidence->wanted[i]);
    const bool is_like_rounding =
        apart <= fmax(shared(self, i, error, self->kernel_noise), loose_functions_allow(self, i));
    if (is_like_rounding && apart <= self->coarse)
        return KILN_DIFFERENCE_ROUNDING;
    self->ruling.needs_nudging |= apart <= self->gross;
    if (apart <= self->gross && (is_like_rounding || apart <= 2 * evidence->sensitivity[i]))
        return doubt(self, KILN_DOUBT_EXPECTATION);
    /* Where the kernel had nothing to round, no other method would have either. */
    const bool rounds = error > 0 || (self->kernel_noise > 0 &&
                                      apart <= KILN_GROSS_SHARE * fabs(evidence->wanted[i]));
    return evidence->pedigree == KILN_PEDIGREE_FOREIGN && rounds &&
                   apart <= foreign_share * self->typical
               ? doubt(self, KILN_DOUBT_EXPECTATION)
               : KILN_DIFFERENCE_MISTAKE;
}

/* An iteration can magnify even a double's rounding until nothing else is left. */
static bool is_chaotic(scales *self, size_t i)
{
    const kiln_evidence *evidence = self->evidence;
    const bool both_stray = fmin(self->kernel_noise, self->reference_noise) > self->gross;
    self->ruling.needs_nudging |= both_stray;
    return both_stray && kiln_distance(evidence->got_wide[i], evidence->wanted_wide[i]) <=
                             MARGIN * evidence->sensitivity[i];
}

static kiln_difference weigh_in_double(scales *self, size_t i)
{
    const kiln_evidence *evidence = self->evidence;
    const double error = kiln_distance(evidence->got[i], evidence->got_wide[i]);
    if (agrees_in_double(self, i, error))
        return weigh_rounding(self, i, error);
    if (is_data(evidence))
        return weigh_against_data(self, i, error);
    if (evidence->wanted_wide && is_chaotic(self, i))
        return doubt(self, KILN_DOUBT_TOUCHY_INPUTS);
    /* Halves are rounded as they are stored, even by a kernel in double. */
    return evidence->scalar == KILN_HALF &&
                   kiln_distance(evidence->got[i], evidence->wanted[i]) <= evidence->grain
               ? doubt(self, KILN_DOUBT_TOUCHY_INPUTS)
               : KILN_DIFFERENCE_MISTAKE;
}

kiln_difference kiln_difference_unmeasured(kiln_scalar scalar, double error, double scale)
{
    return error > kiln_coarse_share(scalar) * scale ? KILN_DIFFERENCE_MISTAKE
                                                     : KILN_DIFFERENCE_UNDECIDED;
}

/* Nudges do not show the drift of a long sum. That is never grounds to pass, only not to blame. */
static double benefit_of_the_doubt(const scales *self, size_t i)
{
    const kiln_evidence *evidence = self->evidence;
    const double size = fmax(fabs(evidence->wanted[i]), fmax(self->typical, evidence->input_scale));
    if (!evidence->method.may_drift)
        return fmax(fmin(self->coarse, SPECK_ULPS * self->epsilon * size), evidence->grain);
    return fmax(fmax(self->coarse, drift(self)), evidence->grain);
}

static kiln_difference weigh_without_double(scales *self, size_t i)
{
    const kiln_evidence *evidence = self->evidence;
    const double apart = kiln_distance(evidence->got[i], evidence->wanted[i]);
    if (!isfinite(apart))
        return KILN_DIFFERENCE_MISTAKE;
    const bool is_in_slack = apart <= evidence->slack[i];
    const bool is_explained = is_in_slack || apart <= shared(self, i, 0, self->sensitivity) +
                                                          loose_functions_allow(self, i) +
                                                          double_share * fabs(evidence->wanted[i]);
    const bool is_nothing = self->is_all_zero && (is_in_slack || is_speck(self, apart));
    if (is_explained && (is_nothing || apart <= (is_in_slack ? self->gross : self->coarse)))
        return KILN_DIFFERENCE_ROUNDING;
    if (is_explained && (is_in_slack || apart <= self->gross || is_speck(self, apart)))
        return doubt(self, KILN_DOUBT_TOUCHY_INPUTS);
    return is_nothing || apart <= benefit_of_the_doubt(self, i) ? doubt(self, KILN_DOUBT_NO_DOUBLE)
                                                                : KILN_DIFFERENCE_MISTAKE;
}

/* Where terms cancel, an element is as far off as those that kept their digits, or by an ULP of the
 * inputs. */
static double find_floor(const scales *self)
{
    const kiln_evidence *evidence = self->evidence;
    const double share = kiln_coarse_share(evidence->scalar);
    double sound = self->epsilon * fmax(self->typical, evidence->input_scale);
    for (size_t i = 0; i < evidence->count; i++) {
        const double error = kiln_distance(evidence->got[i], evidence->got_wide[i]);
        sound = error < share * fabs(evidence->got_wide[i]) ? fmax(sound, error) : sound;
    }
    return fmin(MARGIN * sound, share * self->typical);
}

static scales find_scales(const kiln_evidence *evidence)
{
    const kiln_sizes sizes = kiln_evidence_sizes(evidence);
    const size_t count = evidence->count;
    scales self = {
        evidence,
        {evidence->measured, .kernel_error = NAN, .reference_error = NAN,
         .unavoidable = fmax(largest_error(evidence, evidence->slack, NULL, 0, count),
                             largest_error(evidence, evidence->sensitivity, NULL, 0, count)),
         .scale = sizes.largest},
        .epsilon = evidence->scalar == KILN_DOUBLE ? DBL_EPSILON : FLT_EPSILON,
        .typical = sizes.typical,
        .coarse = kiln_coarse_share(evidence->scalar) * sizes.largest,
        .gross = KILN_GROSS_SHARE * sizes.largest,
    };
    const double apart = largest_error(evidence, evidence->got, evidence->wanted, 0, count);
    self.is_all_zero = isfinite(apart) && sizes.largest <= left_in_double * apart;
    if (evidence->measured != KILN_MEASURED_IN_DOUBLE)
        return self;
    self.floor = find_floor(&self);
    self.ruling.kernel_error = largest_error(evidence, evidence->got, evidence->got_wide, 0, count);
    if (evidence->wanted_wide)
        self.ruling.reference_error =
            largest_error(evidence, evidence->wanted, evidence->wanted_wide, 0, count);
    return self;
}

static void listen_to_neighbours(scales *self, size_t end)
{
    const kiln_evidence *evidence = self->evidence;
    const size_t first = end - kiln_size_min(end, NEIGHBOURS);
    self->sensitivity = largest_error(evidence, evidence->sensitivity, NULL, first, end);
    if (evidence->measured != KILN_MEASURED_IN_DOUBLE)
        return;
    self->kernel_noise = largest_error(evidence, evidence->got, evidence->got_wide, first, end);
    if (evidence->wanted_wide)
        self->reference_noise =
            largest_error(evidence, evidence->wanted, evidence->wanted_wide, first, end);
}

kiln_ruling kiln_evidence_weigh(kiln_evidence *evidence)
{
    scales self = find_scales(evidence);
    kiln_ruling *ruling = &self.ruling;
    for (size_t i = 0; i < evidence->count; i++) {
        if (i % NEIGHBOURS == 0)
            listen_to_neighbours(&self, kiln_size_min(i + NEIGHBOURS, evidence->count));
        if (!evidence->differences[i])
            continue;
        const kiln_difference kind = evidence->measured == KILN_MEASURED_IN_DOUBLE
                                         ? weigh_in_double(&self, i)
                                         : weigh_without_double(&self, i);
        evidence->differences[i] = (unsigned char)kind;
        ruling->worst = kind > ruling->worst ? kind : ruling->worst;
        if (kind == KILN_DIFFERENCE_ROUNDING)
            ruling->allowed =
                fmax(ruling->allowed, kiln_distance(evidence->got[i], evidence->wanted[i]));
    }
    return *ruling;
}

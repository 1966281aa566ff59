/* What was measured of an output that differs from its reference, and what to measure next. */
#pragma once

#include "judge/tolerance.h"
#include "source/method.h"

typedef enum {
    KILN_DIFFERENCE_NONE, /* or one that needs no measuring */
    KILN_DIFFERENCE_ROUNDING,
    KILN_DIFFERENCE_UNDECIDED,
    KILN_DIFFERENCE_INACCURATE, /* the same function, computed far less accurately */
    KILN_DIFFERENCE_MISTAKE,
} kiln_difference;

typedef enum {
    KILN_MEASURED_NOT,
    KILN_MEASURED_IN_DOUBLE,
    KILN_MEASURED_BY_NUDGING,
} kiln_measured;

/* How well the reference's own numbers are known. */
typedef enum {
    KILN_PEDIGREE_EXACT,   /* a formula: rounded once */
    KILN_PEDIGREE_LISTED,  /* numbers that may have been computed in float */
    KILN_PEDIGREE_FOREIGN, /* likewise, by a method that may round far more than the kernel's */
    KILN_PEDIGREE_KERNEL,  /* it can be run again */
} kiln_pedigree;

/* An array, or its sum as an array of one. Each pointer has `count` numbers. */
typedef struct {
    kiln_scalar scalar;
    kiln_pedigree pedigree;
    size_t count;
    double *got;
    double *wanted;
    double *slack;              /* where they differ: what the terms would allow */
    double scale;               /* the largest wanted number; for a sum, see kiln_sum_scale() */
    double input_scale;         /* the largest real input */
    double terms;               /* inputs for each number */
    double grain;               /* how far off a sum may be from storing its terms alone */
    bool rounds_in_halves;      /* they are halves, and the source may compute in those */
    kiln_method method;         /* of all the kernels together */
    unsigned char *differences; /* of kiln_difference */
    /* Measured: */
    kiln_measured measured;
    double *got_wide;    /* the kernel in double */
    double *wanted_wide; /* the reference in double; only for a kernel */
    double *sensitivity; /* how far nudged inputs moved either; zeros until that is known */
} kiln_evidence;

/* Infinite between a finite number and another, or between two kinds of those. */
double kiln_distance(double a, double b);

/* The best that is known of the right value. */
static inline double kiln_evidence_truth(const kiln_evidence *evidence, size_t i)
{
    const bool is_wide = evidence->measured == KILN_MEASURED_IN_DOUBLE && evidence->wanted_wide;
    return (is_wide ? evidence->wanted_wide : evidence->wanted)[i];
}

/* The size of the right values, leaving out zeros and what the type cannot hold. */
typedef struct {
    double largest;
    double typical; /* the upper quartile, to a power of two: a few huge values do not move it */
} kiln_sizes;

kiln_sizes kiln_evidence_sizes(const kiln_evidence *evidence);

/* Whether a difference is near enough, or odd enough, to be worth measuring. */
bool kiln_evidence_is_open(const kiln_evidence *evidence);

/* Whether nudged inputs moved the output about as far as it is off. */
bool kiln_evidence_is_unstable(const kiln_evidence *evidence);

/* Whether the kernels part in double where they were close in float. Then one counts on a float's
 * width, and its rebuild computes something else. */
bool kiln_evidence_is_distorted(const kiln_evidence *evidence);

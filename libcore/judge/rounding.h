/* Telling rounding from a mistake, given what was measured. docs/results.md explains the rules. */
#pragma once

#include "judge/tolerance.h"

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
    double *slack;              /* what is allowed without measuring */
    double scale;               /* the largest wanted number; for a sum, that of its terms */
    unsigned char *differences; /* of kiln_difference */
    /* Measured: */
    kiln_measured measured;
    double *got_wide;    /* the kernel in double */
    double *wanted_wide; /* the reference in double; only for a kernel */
    double *sensitivity; /* how far nudged inputs moved either; zeros until that is known */
} kiln_evidence;

typedef struct {
    kiln_measured measured;
    kiln_difference worst;
    double allowed;         /* the largest difference that was put down to rounding */
    double kernel_error;    /* from the result in double; NaN without one */
    double reference_error; /* likewise */
    double scale;
} kiln_ruling;

/* Whether measuring could excuse any of the differences. */
bool kiln_evidence_is_open(const kiln_evidence *evidence);

/* Sorts every difference other than none, afresh. */
kiln_ruling kiln_evidence_weigh(kiln_evidence *evidence);

/* For a largest error that could not be measured at all. */
kiln_difference kiln_difference_unmeasured(kiln_scalar scalar, double error, double scale);

/* Whether the sensitivity could change that ruling, which was made in double. */
bool kiln_evidence_needs_nudging(const kiln_evidence *evidence);

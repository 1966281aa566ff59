/* What measuring made of an array's differences. */
#pragma once

#include "judge/evidence.h"

/* Why a difference is undecided. */
typedef enum {
    KILN_DOUBT_NO_DOUBLE,      /* nothing wider could be run */
    KILN_DOUBT_TOUCHY_INPUTS,  /* no method would do much better on them */
    KILN_DOUBT_SMALL_ELEMENTS, /* they lost their digits, beside larger ones that did not */
    KILN_DOUBT_EXPECTATION,    /* it may have rounding of its own */
} kiln_doubt;

typedef struct {
    kiln_measured measured;
    kiln_difference worst;
    kiln_doubt doubt;
    bool needs_nudging;     /* it was made in double, and the sensitivity could change it */
    double allowed;         /* the largest difference that was put down to rounding */
    double kernel_error;    /* from the result in double; NaN without one */
    double reference_error; /* likewise */
    double unavoidable;     /* the largest slack or sensitivity */
    double scale;           /* the largest right value */
    bool is_of_halves;
} kiln_ruling;

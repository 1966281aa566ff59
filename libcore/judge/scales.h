/* What one array's differences are weighed against. */
#pragma once

#include "judge/ruling.h"

/* One element's rounding is a matter of chance, so this many share their worst. */
#define KILN_NEIGHBOURS 32
/* Over a measured error, before it counts as another kind. */
#define KILN_MARGIN 8
/* What numbers leave behind when they cancel. */
#define KILN_SPECK_ULPS 64
/* Of a float's rounding: the most that is left of it in double. */
#define KILN_LEFT_IN_DOUBLE 1e-6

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
} kiln_scales;

kiln_scales kiln_scales_make(const kiln_evidence *evidence);
/* On to the neighbours that end there. */
void kiln_scales_move(kiln_scales *self, size_t end);

/* How far off element `i` may be, given an error of its own and the worst of its neighbours'. */
double kiln_scales_share(const kiln_scales *self, size_t i, double own, double neighbours);
/* What pow() and its like may add there, in a kernel and in its reference. */
double kiln_scales_leeway(const kiln_scales *self, size_t i);
/* The most that rounding piles up when the inputs are added one by one. */
double kiln_scales_drift(const kiln_scales *self);
/* Whether it is no more than the inputs leave when they cancel. */
bool kiln_scales_is_speck(const kiln_scales *self, double error);

/* Records why, and gives KILN_DIFFERENCE_UNDECIDED. */
kiln_difference kiln_scales_doubt(kiln_scales *self, kiln_doubt why);

kiln_difference kiln_weigh_in_double(kiln_scales *self, size_t i);

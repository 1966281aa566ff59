/* How a built-in sample is described. Its formulas may use its scalar arguments, the numbers that
 * its source defines, the device's traits (plan/defaults.h), and nx and ny: the width and height of
 * the user's data, else n. */
#pragma once

#include "model/type.h"

#include <kiln/sample.h>

#define KILN_MAX_SAMPLE_ARGUMENTS 24 /* with those of one form */
#define KILN_MAX_SAMPLE_STEPS 16

typedef enum {
    KILN_ROLE_VALUE,  /* a scalar that the user may set */
    KILN_ROLE_EXTENT, /* likewise, and arrays follow it, so it is at least 1 */
    KILN_ROLE_FIXED,  /* a scalar that follows from the size */
    KILN_ROLE_IN,
    KILN_ROLE_OUT,
    KILN_ROLE_IN_OUT,
    KILN_ROLE_SCRATCH, /* global or local memory that some variants work in; users never see it */
} kiln_role;

/* Matched to the kernels' parameters by name. */
typedef struct {
    const char *name;
    kiln_role role;
    kiln_scalar scalar;
    size_t components; /* of an element; 0 means 1 */
    const char *value; /* the default; NULL for an output */
    const char *count; /* NULL means n */
} kiln_sample_argument;

/* Steps may repeat, in two loops. `round` and `turn` count from 0, and are names in the formulas
 * inside their loops:
 *
 *     for each round, up to the first step's `rounds`:
 *         for each of `span` steps:
 *             for each turn, up to its `times`: launch it
 */
typedef struct {
    const char *kernel;
    const char *global; /* the work-items needed; rounded up to whole work-groups */
    size_t local[3];    /* preferred; halved until the device allows it */
    bool helper;        /* the user's kernel and range are meant for the other steps */
    /* Parameters that are no arguments of the sample, or differ from them here. A formula may
     * choose among arrays, as in "shift=8*round; from=round%2 ? spare : sorted". */
    const char *with;
    const char *times;  /* NULL means 1, and 0 leaves the step out */
    const char *rounds; /* NULL means 1 */
    size_t span;        /* the steps in a round, from this one on; 0 means 1 */
} kiln_sample_step;

static inline size_t kiln_step_span(const kiln_sample_step *first)
{
    return first->span ? first->span : 1;
}

typedef enum {
    KILN_FOR_ANY_DEVICE,
    /* Also for devices whose work-groups are too small for the other form. Keep a work-group narrow
     * when each work-item has a loop: Intel would run 16 of them in step, with gathers. */
    KILN_FOR_CPU,
} kiln_audience;

/* One way to run a variant. Of a variant's forms, a device gets the first for its audience whose
 * conditions hold. They and `defines` come before the build, so the source's numbers are unknown to
 * them. */
typedef struct {
    const char *variant;
    kiln_audience audience;
    kiln_sample_step steps[KILN_MAX_SAMPLE_STEPS];
    const char *terms; /* the longest chain of roundings behind an element; NULL means 1 */
    /* The rest may be NULL. */
    const char *label; /* ends its name; each has one, where an audience has several */
    const char *file;  /* in kernels/SAMPLE/, without ".cl"; else the one of its own name */
    const char *when; /* it is the best. Asked for by name or by its source, it runs all the same */
    const char *needs; /* to be right at all */
    /* Whole numbers that replace those of the file's #define lines, as in "TILE=n<512 ? 8 : 16".
     * Each may use those before it. */
    const char *defines;
    /* Scratch arrays and fixed scalars beside the sample's; ends with one that has no name. */
    const kiln_sample_argument *arguments;
    bool is_retired; /* only for a source that has its kernels, its own defines, or its name */
} kiln_form;

/* One launch's work for the host. Arrays and values are indexed by the argument's position. */
typedef struct {
    size_t n;
    size_t first_row; /* where the sample has `rows`: this thread's share of them */
    size_t end_row;
    double values[KILN_MAX_SAMPLE_ARGUMENTS];
    const void *in[KILN_MAX_SAMPLE_ARGUMENTS];
    void *out[KILN_MAX_SAMPLE_ARGUMENTS];
    double *notes; /* the sample's own, zeroed */
} kiln_host_job;

/* What only the data can tell. */
typedef struct {
    double flops; /* of one launch; 0 leaves it to the formula */
    bool exact;   /* nothing needs rounding, so nothing is tolerated */
} kiln_data_facts;

struct kiln_sample {
    const char *name;
    const char *summary;
    size_t default_size;
    size_t largest_simulated; /* where work grows too fast for a simulator; 0 if it does not */
    const char *bytes;        /* formulas for one launch */
    const char *flops;
    kiln_sample_argument arguments[KILN_MAX_SAMPLE_ARGUMENTS];
    const kiln_form *forms; /* in the order of their variants; ends with one that has none */
    bool swaps; /* its first two arguments, an input and an output, change places at each launch */

    /* It may be called again on the same job, and must then give the same. */
    void (*reference)(const kiln_host_job *job);
    /* The reference works on any stretch of the arrays, so it needs little memory. */
    bool element_wise;
    /* The rest may be NULL. */
    const char *rows;  /* how many pieces of the reference can be computed side by side */
    const char *notes; /* how many doubles job->notes needs */
    /* Runs after the reference, and is no part of the host's time. */
    kiln_data_facts (*survey)(const kiln_host_job *job);
    /* The size of the terms behind an element, where they may cancel. */
    double (*magnitude)(const kiln_host_job *job, size_t index);
};

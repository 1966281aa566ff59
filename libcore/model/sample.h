/* How a built-in sample is described. */
#pragma once

#include "model/type.h"

#include <kiln/sample.h>

#define KILN_MAX_SAMPLE_ARGUMENTS 10
#define KILN_MAX_SAMPLE_STEPS 5

typedef enum {
    KILN_ROLE_VALUE, /* a scalar that the user may set */
    KILN_ROLE_FIXED, /* a scalar that follows from the size */
    KILN_ROLE_IN,
    KILN_ROLE_OUT,
    KILN_ROLE_IN_OUT,
} kiln_role;

/* Matched to the kernels' parameters by name. */
typedef struct {
    const char *name;
    kiln_role role;
    kiln_scalar scalar;
    const char *value; /* the default; NULL for an output */
    const char *count; /* NULL means n */
} kiln_sample_argument;

typedef struct {
    const char *kernel;
    const char *global; /* the work-items needed; rounded up to whole work-groups */
    size_t local[3];    /* preferred; halved until the device allows it */
} kiln_sample_step;

typedef enum {
    KILN_FOR_ANY_DEVICE,
    KILN_FOR_CPU,
} kiln_audience;

/* Variants may share a name: the first whose audience fits the device is used. */
typedef struct {
    const char *name;
    kiln_audience audience;
    kiln_sample_step steps[KILN_MAX_SAMPLE_STEPS];
} kiln_variant;

/* One launch's work for the host. Everything is indexed by the argument's position. */
typedef struct {
    size_t n;
    double values[KILN_MAX_SAMPLE_ARGUMENTS];
    const void *in[KILN_MAX_SAMPLE_ARGUMENTS];
    void *out[KILN_MAX_SAMPLE_ARGUMENTS];
} kiln_host_job;

struct kiln_sample {
    const char *name;
    const char *summary;
    const char *source;
    size_t default_size;
    const char *bytes; /* formulas for one launch */
    const char *flops;
    kiln_sample_argument arguments[KILN_MAX_SAMPLE_ARGUMENTS];
    const kiln_variant *variants; /* ends with one that has no name */

    void (*reference)(const kiln_host_job *job);
    /* The reference works on any stretch of the arrays, so it needs little memory. */
    bool element_wise;
    /* The size of the terms behind an element, where they may cancel. May be NULL. */
    double (*magnitude)(const kiln_host_job *job, size_t index);
};

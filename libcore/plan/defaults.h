/* What stands in for settings that an experiment leaves out, before anything is guessed. A sample
 * is lowered to this once. A user's own kernel has none of it. */
#pragma once

#include "base/formula.h"
#include "samples/form.h"

#include <kiln/experiment.h>

/* Matched to the kernels' parameters by name. */
typedef struct {
    const char *name;
    kiln_type type;
    const char *value; /* NULL for an output */
    const char *count; /* NULL for a scalar; an array with one cannot be given another */
    bool is_settable;
    bool is_hidden; /* from the result's arguments */
    bool is_positive;
    bool is_scratch;
    bool is_read; /* by the host function, as is the next */
    bool is_written;
} kiln_default_argument;

/* The fields are those of a kiln_sample. */
typedef struct {
    void (*compute)(const kiln_host_job *job); /* NULL when there is no such function */
    bool element_wise;
    const char *rows;
    const char *notes;
    kiln_data_facts (*survey)(const kiln_host_job *job);
    double (*magnitude)(const kiln_host_job *job, size_t index);
} kiln_host_function;

/* What a sample's formulas know of the device, by these names. */
typedef struct {
    size_t units;
    size_t largest_group;
    size_t local_bytes;
    bool has_double_tensors;
} kiln_device_traits;

/* The size and the scalars that a form and its steps were chosen for. */
typedef struct {
    bool is_known; /* it is found only where a form follows it */
    size_t n;
    size_t sides[2];
    double values[KILN_MAX_SAMPLE_ARGUMENTS]; /* of those that can be set, by their place */
} kiln_problem;

typedef struct {
    const char *name; /* of the whole, in place of its kernels' */
    const char *variant;
    const char *summary;
    size_t size; /* unless data gives one. With it, formulas may use nx and ny */
    const kiln_sample_step *steps;
    size_t step_count;
    kiln_default_argument arguments[KILN_MAX_SAMPLE_ARGUMENTS];
    size_t argument_count;
    const char *swap[2]; /* an input and an output that change places at each launch */
    const char *bytes;
    const char *flops;
    const char *terms;
    kiln_host_function host;
    kiln_device_traits device;
    kiln_problem problem;
} kiln_defaults;

/* The problem is left unknown. */
kiln_defaults kiln_defaults_lower(const kiln_sample *sample, const kiln_form *form,
                                  const kiln_device *device);

/* `units`, the problem's size, and the sample's scalars, whether or not a kernel takes them. Their
 * formulas get their names from `scope`. */
kiln_lookup kiln_defaults_number(const kiln_defaults *defaults, const char *name,
                                 const kiln_scope *scope, double *value, kiln_error *error);

/* NULL when there is none. */
const kiln_default_argument *kiln_defaults_argument(const kiln_defaults *defaults,
                                                    const char *name);

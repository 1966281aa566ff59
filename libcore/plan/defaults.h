/* What stands in for settings that an experiment leaves out, before anything is guessed. A sample
 * is lowered to this once. A user's own kernel has none of it. */
#pragma once

#include "model/sample.h"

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
    kiln_survey (*survey)(const kiln_host_job *job);
    double (*magnitude)(const kiln_host_job *job, size_t index);
} kiln_host_function;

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
} kiln_defaults;

/* After a failure `name` may be known all the same. */
bool kiln_defaults_find(const kiln_experiment *experiment, const kiln_device *device,
                        kiln_defaults *defaults, kiln_error *error);

/* NULL when there is none. */
const kiln_default_argument *kiln_defaults_argument(const kiln_defaults *defaults,
                                                    const char *name);

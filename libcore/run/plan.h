/* A plan is an experiment made exact: kernels chosen, every size a number, every gap filled by a
 * sample's default or a guess. The rest of this folder fills, launches and checks it. */
#pragma once

#include "device/image.h"
#include "device/program.h"
#include "model/contents.h"
#include "model/experiment.h"
#include "model/result.h"
#include "model/sample.h"
#include "run/run.h"

/* Pure outputs start with this in every byte, to show which elements a kernel never wrote. As a
 * float it is about -3e-16, so it spreads no NaNs if the kernel reads it after all. */
#define KILN_POISON 0xA5

/* Sizes and scalars may refer to one another, so each is worked out when first needed. */
typedef enum {
    KILN_PENDING,
    KILN_RESOLVING,
    KILN_RESOLVED,
} kiln_resolution;

typedef struct kiln_plan kiln_plan;
typedef struct kiln_step kiln_step;
typedef struct kiln_kept_array kiln_kept_array;

/* A setting's text, and the step whose names its formulas use. */
typedef struct {
    const char *text;
    kiln_step *step;
} kiln_given;

typedef struct {
    const char *name;
    kiln_parameter_kind kind;
    kiln_type type;
    const kiln_sample_argument *declared; /* NULL unless the sample describes it */
    kiln_use use;
    bool read_only;
    size_t dimensions; /* the most among the steps that use it */
    kiln_given value;
    kiln_given count_text;
    kiln_given shape; /* the formulas behind `count`: set, declared or guessed; no text for data */

    size_t count;   /* elements */
    size_t columns; /* elements in a row; 0 in 1-D */
    bool count_guessed;
    size_t slack; /* spare elements after a guessed count */

    kiln_contents before;
    bool poisoned;
    /* A byte or a short can equal the poison by right. These marks say which did in a first run,
     * so that a second run with another poison can tell. */
    unsigned char *suspects;

    kiln_contents expected;
    bool expected_from_kernel;
    bool expected_from_host;
    const kiln_kept_array *kept; /* the baseline's, where that is the yardstick; else NULL */
    bool has_expected_sum;
    double expected_sum;
    double ulps; /* the default tolerance */

    kiln_buffer *guarded; /* guard zone, elements, slack, guard zone */
    size_t guard;         /* bytes in each zone */
    kiln_buffer *buffer;  /* what the kernel sees of it */
    kiln_image *image;
} kiln_array;

/* One parameter of one step. */
typedef struct {
    const kiln_parameter *parameter;
    const char *name;  /* of its settings; the parameter's own, unless matched by position */
    const char *value; /* of a scalar or a sampler */
    kiln_resolution resolution;
    void *bytes;
    size_t local_count;
    const char *local_shape; /* the formulas behind that */
    kiln_sampler *sampler;
    kiln_array *array;
} kiln_binding;

struct kiln_step {
    kiln_plan *plan;
    const kiln_experiment *own;       /* a pipeline step's settings, or NULL */
    const kiln_sample_step *declared; /* or NULL */
    bool is_reference;
    kiln_kernel *kernel;
    kiln_binding *bindings;
    kiln_arg *args;
    size_t dimensions;
    bool needs_local;
    kiln_range range;
    const char *global_shape; /* the formulas behind the range: set, declared or guessed */
    bool rounds_up;           /* from what they give, to whole work-groups */
    kiln_resolution global_resolution;
    kiln_resolution local_resolution;
};

struct kiln_plan {
    kiln_pool pool;
    kiln_result *result;
    kiln_context *context; /* kept alive by the program */
    kiln_experiment *experiment;
    kiln_run_hooks hooks;
    const kiln_sample *sample;
    const kiln_variant *variant;
    kiln_program *program;

    size_t n;         /* 0 until it is chosen */
    size_t extent[3]; /* the problem's shape: n each way, unless data or the range say otherwise */
    kiln_step *steps; /* a reference kernel's step follows the counted ones */
    size_t step_count;
    kiln_step *main; /* the first that is not a sample's helper */
    kiln_step *reference;
    kiln_array *arrays;
    size_t array_count;
    kiln_array *swap[2]; /* what the first launch reads, and what it writes */
    size_t launches;
    double bytes; /* for one launch; NaN when unknown */
    double flops;

    kiln_transfer transfer;
    void *staging;
    kiln_pinned *pinned;
    struct kiln_host_reference *host;

    bool finished; /* the arrays hold a whole run's output */
    bool replayed; /* or that of `launches`, which no reference has checked: see replay.h */
    kiln_phase phase;
    double progress_from;
    double progress_to;
};

/* plan.c. A plan belongs to its result. */
kiln_plan *kiln_plan_new(kiln_result *result, kiln_context *context,
                         const kiln_experiment *experiment, const kiln_run_hooks *hooks);
/* Both record in the result what they learnt, also when they fail. */
bool kiln_plan_build(kiln_plan *plan, kiln_error *error);
bool kiln_plan_resolve(kiln_plan *plan, kiln_error *error);

const char *kiln_plan_setting(const kiln_plan *plan, kiln_key key, const char *name);
/* The step's own setting, else the experiment's. */
const char *kiln_step_setting(const kiln_step *step, kiln_key key, const char *name);
size_t kiln_plan_all_steps(const kiln_plan *plan);
kiln_array *kiln_plan_array(const kiln_plan *plan, const char *name);
const kiln_sample_argument *kiln_plan_declared(const kiln_plan *plan, const char *name);
/* Each argument has its own stream of random numbers. */
uint64_t kiln_plan_seed(const kiln_plan *plan, const char *name);
void kiln_plan_guess(kiln_plan *plan, kiln_key key, const char *name, const char *value,
                     const char *reason);
/* Names the setting at fault in the error's message and its `setting`. */
void kiln_blame(kiln_error *error, kiln_key key, const char *name);

/* Progress runs from the end of the last phase up to `until`. False means cancelled. */
bool kiln_plan_enter(kiln_plan *plan, kiln_phase phase, double until, kiln_error *error);
bool kiln_plan_advance(kiln_plan *plan, double part, kiln_error *error);

static inline size_t kiln_array_components(const kiln_array *array)
{
    return array->count * array->type.components;
}

/* With the slack's. */
static inline size_t kiln_array_room(const kiln_array *array)
{
    return (array->count + array->slack) * array->type.components;
}

/* The other of the swapped pair; NULL for any other array. */
static inline kiln_array *kiln_plan_partner(const kiln_plan *plan, const kiln_array *array)
{
    return array == plan->swap[0] ? plan->swap[1] : array == plan->swap[1] ? plan->swap[0] : NULL;
}

static inline bool kiln_array_is_scratch(const kiln_array *array)
{
    return array->declared && array->declared->role == KILN_ROLE_SCRATCH;
}

static inline bool kiln_array_has_reference(const kiln_array *array)
{
    return array->expected.kind != KILN_CONTENTS_NONE || array->expected_from_host;
}

/* plan_steps.c: kernels, their parameters, and the arrays that they share. */
bool kiln_plan_steps(kiln_plan *plan, kiln_error *error);

/* plan_names.c: refuses settings that name nothing, and finds the arrays to swap. */
bool kiln_plan_check_names(kiln_plan *plan, kiln_error *error);

/* plan_scope.c: what names mean in a step's formulas. */
typedef struct {
    enum {
        KILN_MEANS_NOTHING,
        KILN_MEANS_MACRO,
        KILN_MEANS_SIZE, /* n, or a sample's nx or ny */
        KILN_MEANS_SCALAR,
        KILN_MEANS_GLOBAL,
        KILN_MEANS_LOCAL,
        KILN_MEANS_GROUPS,
    } kind;
    double number; /* of a macro */
    size_t dimension;
    kiln_step *step; /* whose scalar or range it is */
    kiln_binding *binding;
} kiln_meaning;
kiln_meaning kiln_step_meaning(kiln_step *step, const char *name);
kiln_scope kiln_step_scope(kiln_step *step);
/* One number, with the main step's names. */
bool kiln_plan_number(kiln_plan *plan, const char *text, double *number, kiln_error *error);
/* One to `most` whole numbers, each at least `smallest`; the rest of `sizes` is zeroed. */
bool kiln_step_sizes(kiln_step *step, const char *text, size_t smallest, size_t most,
                     size_t sizes[3], kiln_error *error);

/* plan_size.c: n and the extent. */
bool kiln_plan_size(kiln_plan *plan, kiln_error *error);

/* plan_range.c */
bool kiln_step_global(kiln_step *step, kiln_error *error);
bool kiln_step_local(kiln_step *step, kiln_error *error);
bool kiln_step_range(kiln_step *step, kiln_error *error);

/* plan_values.c: scalars, samplers and local memory. */
bool kiln_step_scalar(kiln_step *step, kiln_binding *binding, kiln_error *error);
bool kiln_step_values(kiln_step *step, kiln_error *error);

/* plan_arrays.c: counts, contents and expectations. */
/* Reads the array's list or file, if it has one that is not yet read. */
bool kiln_array_load(kiln_plan *plan, kiln_array *array, kiln_error *error);
bool kiln_array_load_expected(kiln_plan *plan, kiln_array *array, kiln_error *error);
bool kiln_plan_arrays(kiln_plan *plan, kiln_error *error);

/* plan_capacity.c: refuses what the device or the machine cannot hold. */
bool kiln_plan_check_capacity(kiln_plan *plan, kiln_error *error);

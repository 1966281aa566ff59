#include "run/host_reference.h"

#include "base/error.h"
#include "base/host.h"
#include "base/size.h"
#include "run/fill.h"
#include "run/measure.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SHORT_REFERENCE_ROUNDS = 5
};

static const uint64_t short_reference_ns = 2000000;

struct kiln_host_reference {
    kiln_host_job job;
    void *inputs[KILN_MAX_SAMPLE_ARGUMENTS];
    size_t capacity; /* components in each array of an element-wise sample */
    size_t first;
    size_t count;
    double elapsed_ns;
};

typedef struct kiln_host_reference reference;

static void free_arrays(reference *self)
{
    for (size_t i = 0; i < KILN_MAX_SAMPLE_ARGUMENTS; i++) {
        kiln_pages_free(self->inputs[i]);
        kiln_pages_free(self->job.out[i]);
        self->inputs[i] = self->job.out[i] = NULL;
    }
    self->capacity = self->count = 0;
}

void kiln_host_reference_free(kiln_plan *plan)
{
    if (plan->host) {
        free_arrays(plan->host);
        free(plan->host->job.notes);
    }
    free(plan->host);
    plan->host = NULL;
}

void kiln_host_reference_trim(kiln_plan *plan)
{
    if (plan->host && plan->sample->element_wise)
        free_arrays(plan->host);
}

static bool read_values(kiln_plan *plan, kiln_host_job *job, kiln_error *error)
{
    for (size_t i = 0; plan->sample->arguments[i].name; i++) {
        const kiln_sample_argument *argument = &plan->sample->arguments[i];
        if (argument->role > KILN_ROLE_FIXED)
            continue;
        /* What the kernel was given; the default where an edited kernel dropped the argument. */
        if (!kiln_plan_number(plan, argument->name, &job->values[i], NULL) &&
            !kiln_plan_number(plan, argument->value, &job->values[i], error))
            return false;
    }
    double rows = 1;
    double notes = 1;
    if ((plan->sample->rows && !kiln_plan_number(plan, plan->sample->rows, &rows, error)) ||
        (plan->sample->notes && !kiln_plan_number(plan, plan->sample->notes, &notes, error)))
        return false;
    job->end_row = (size_t)rows;
    return (job->notes = calloc((size_t)notes, sizeof *job->notes)) || kiln_fail_memory(error);
}

static size_t span_of(const kiln_plan *plan, const kiln_array *array, size_t count)
{
    return plan->sample->element_wise ? count : kiln_array_components(array);
}

static bool allocate_arrays(kiln_plan *plan, size_t count, kiln_error *error)
{
    reference *self = plan->host;
    free_arrays(self);
    for (size_t i = 0; plan->sample->arguments[i].name; i++) {
        const kiln_sample_argument *argument = &plan->sample->arguments[i];
        if (!kiln_role_is_data(argument->role))
            continue;
        const size_t bytes = span_of(plan, kiln_plan_array(plan, argument->name), count) *
                             kiln_scalar_size(argument->scalar);
        if (argument->role != KILN_ROLE_OUT && !(self->inputs[i] = kiln_pages_new(bytes, error)))
            return false;
        if (argument->role != KILN_ROLE_IN && !(self->job.out[i] = kiln_pages_new(bytes, error)))
            return false;
        if (self->job.out[i])
            memset(self->job.out[i], 0, bytes); /* page faults are no part of the host's time */
    }
    self->capacity = count;
    return true;
}

/* Makes an output the next launch's input. Returns whether the sample has such an array. */
static bool feed_back(const kiln_sample *sample, reference *self)
{
    bool any = false;
    for (size_t i = 0; sample->arguments[i].name; i++) {
        if (sample->arguments[i].role == KILN_ROLE_IN_OUT || (sample->swaps && i == 0)) {
            const size_t from = sample->swaps ? 1 : i;
            void *spent = self->inputs[i];
            self->inputs[i] = self->job.out[from];
            self->job.out[from] = spent;
            any = true;
        }
    }
    return any;
}

typedef struct {
    const kiln_plan *plan;
    uint64_t ns[KILN_MAX_THREADS];
} shared_work;

static void compute_rows(size_t part, size_t first, size_t count, void *user_data)
{
    shared_work *work = user_data;
    kiln_host_job job = work->plan->host->job;
    job.first_row = first;
    job.end_row = first + count;
    const uint64_t start = kiln_clock_ns();
    work->plan->sample->reference(&job);
    work->ns[part] += kiln_clock_ns() - start;
}

/* Gives the number of passes. The threads' times are added up, so that `ns` is that of one core. */
static size_t compute(const kiln_plan *plan, uint64_t *ns)
{
    reference *self = plan->host;
    const size_t rows = self->job.end_row;
    const size_t parts = kiln_size_min(rows, kiln_parallel_parts(kiln_size_times(rows, plan->n)));
    shared_work work = {.plan = plan};
    size_t passes = 0;
    do {
        memcpy(self->job.in, self->inputs, sizeof self->inputs);
        kiln_parallel(rows, parts, compute_rows, &work);
    } while (++passes < plan->launches && feed_back(plan->sample, self));
    *ns = 0;
    for (size_t i = 0; i < parts; i++)
        *ns += work.ns[i];
    return passes;
}

/* One timing of a short reference is mostly cold caches and chance, so it gets a median, as the
 * kernel does. After several passes the inputs are spent, and their mean serves. */
static void compute_and_time(const kiln_plan *plan)
{
    uint64_t ns[SHORT_REFERENCE_ROUNDS];
    const size_t passes = compute(plan, &ns[0]);
    const bool again = passes == 1 && ns[0] < short_reference_ns && !plan->finished;
    const size_t rounds = again ? SHORT_REFERENCE_ROUNDS : 1;
    for (size_t i = 1; i < rounds; i++)
        compute(plan, &ns[i]);
    plan->host->elapsed_ns += kiln_sort_for_median(ns, rounds) / (double)passes;
}

static void apply_survey(kiln_plan *plan)
{
    const kiln_survey survey = plan->sample->survey(&plan->host->job);
    if (survey.flops > 0 && !kiln_plan_setting(plan, KILN_KEY_FLOPS, NULL))
        plan->flops = survey.flops;
    for (size_t i = 0; survey.exact && i < plan->array_count; i++)
        plan->arrays[i].ulps = 0;
}

bool kiln_host_reference_prepare(kiln_plan *plan, size_t first, size_t count, kiln_error *error)
{
    if (!plan->host) {
        if (!(plan->host = calloc(1, sizeof *plan->host)))
            return kiln_fail_memory(error);
        if (!read_values(plan, &plan->host->job, error))
            return false;
    }
    reference *self = plan->host;
    if (!plan->sample->element_wise) {
        first = 0;
        count = SIZE_MAX;
    }
    if (first >= self->first && first + count <= self->first + self->count)
        return true;
    if (count > self->capacity && !allocate_arrays(plan, count, error))
        return false;
    self->count = 0;
    for (size_t i = 0; plan->sample->arguments[i].name; i++) {
        const kiln_array *array = kiln_plan_array(plan, plan->sample->arguments[i].name);
        if (self->inputs[i] &&
            !kiln_fill_values(array, first, span_of(plan, array, count), self->inputs[i], error))
            return false;
    }
    self->job.n = plan->sample->element_wise ? count : plan->n;
    compute_and_time(plan);
    if (plan->sample->survey)
        apply_survey(plan);
    self->first = first;
    self->count = count;
    return true;
}

const void *kiln_host_reference_values(const kiln_plan *plan, const kiln_array *array, size_t index)
{
    const char *values = plan->host->job.out[array->declared - plan->sample->arguments];
    if (plan->swap[0]) /* the last launch wrote to one of the pair, and read the other */
        values = array == plan->swap[plan->launches % 2] ? plan->host->job.out[1]
                                                         : plan->host->inputs[0];
    return values + (index - plan->host->first) * kiln_scalar_size(array->type.scalar);
}

double kiln_host_reference_magnitude(const kiln_plan *plan, size_t index)
{
    const kiln_sample *sample = plan->sample;
    return sample->magnitude ? sample->magnitude(&plan->host->job, index - plan->host->first) : 0;
}

double kiln_host_reference_ns(const kiln_plan *plan)
{
    return plan->host ? plan->host->elapsed_ns : NAN;
}

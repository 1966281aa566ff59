#include "judge/reference_host.h"

#include "base/error.h"
#include "base/host.h"
#include "base/size.h"
#include "execute/fill.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    SHORT_REFERENCE_ROUNDS = 5
};

static const uint64_t short_reference_ns = 2000000;

static const kiln_defaults *defaults_of(const kiln_host_run *self)
{
    return &self->execution->plan->defaults;
}

kiln_host_run kiln_host_run_make(const kiln_execution *execution)
{
    kiln_host_run self = {execution, .job.end_row = execution->plan->host.rows, .is_timed = true,
                          .elapsed_ns = NAN};
    memcpy(self.job.values, execution->plan->host.values, sizeof self.job.values);
    return self;
}

static void free_arrays(kiln_host_run *self)
{
    for (size_t i = 0; i < KILN_MAX_SAMPLE_ARGUMENTS; i++) {
        kiln_pages_free(self->inputs[i]);
        kiln_pages_free(self->job.out[i]);
        self->inputs[i] = self->job.out[i] = NULL;
    }
    self->capacity = self->count = 0;
}

void kiln_host_run_clear(kiln_host_run *host)
{
    free_arrays(host);
    free(host->job.notes);
}

static const kiln_stored_array *array_at(const kiln_host_run *self, size_t argument)
{
    return kiln_execution_array(
        self->execution,
        kiln_plan_array(self->execution->plan, defaults_of(self)->arguments[argument].name));
}

static size_t span_of(const kiln_host_run *self, size_t argument, size_t count)
{
    return defaults_of(self)->host.element_wise
               ? count
               : kiln_array_components(array_at(self, argument)->array);
}

static bool allocate(kiln_host_run *self, size_t count, kiln_error *error)
{
    free_arrays(self);
    if (!self->job.notes &&
        !(self->job.notes = calloc(self->execution->plan->host.notes, sizeof(double))))
        return kiln_fail_memory(error);
    for (size_t i = 0; i < defaults_of(self)->argument_count; i++) {
        const kiln_default_argument *argument = &defaults_of(self)->arguments[i];
        if (!argument->is_read && !argument->is_written)
            continue;
        const size_t bytes = span_of(self, i, count) * kiln_scalar_size(argument->type.scalar);
        if (argument->is_read && !(self->inputs[i] = kiln_pages_new(bytes, error)))
            return false;
        if (argument->is_written && !(self->job.out[i] = kiln_pages_new(bytes, error)))
            return false;
        if (self->job.out[i])
            memset(self->job.out[i], 0, bytes); /* page faults are no part of the host's time */
    }
    self->capacity = count;
    return true;
}

/* Makes an output the next launch's input. Returns whether there is such an array. */
static bool feed_back(kiln_host_run *self)
{
    const bool swaps = defaults_of(self)->swap[0] != NULL;
    bool any = false;
    for (size_t i = 0; i < defaults_of(self)->argument_count; i++) {
        const size_t from = swaps && i == 0 ? 1 : i;
        if (self->inputs[i] && self->job.out[from]) {
            void *spent = self->inputs[i];
            self->inputs[i] = self->job.out[from];
            self->job.out[from] = spent;
            any = true;
        }
    }
    return any;
}

typedef struct {
    const kiln_host_run *host;
    uint64_t ns[KILN_MAX_THREADS];
} shared_work;

static void compute_rows(size_t part, size_t first, size_t count, void *user_data)
{
    shared_work *work = user_data;
    kiln_host_job job = work->host->job;
    job.first_row = first;
    job.end_row = first + count;
    const uint64_t start = kiln_clock_ns();
    defaults_of(work->host)->host.compute(&job);
    work->ns[part] += kiln_clock_ns() - start;
}

/* Gives the number of passes. The threads' times are added up, so that `ns` is that of one core. */
static size_t compute(kiln_host_run *self, uint64_t *ns)
{
    const kiln_plan *plan = self->execution->plan;
    const size_t rows = self->job.end_row;
    const size_t parts = kiln_size_min(rows, kiln_parallel_parts(kiln_size_times(rows, plan->n)));
    shared_work work = {.host = self};
    size_t passes = 0;
    do {
        memcpy(self->job.in, self->inputs, sizeof self->inputs);
        kiln_parallel(rows, parts, compute_rows, &work);
    } while (++passes < plan->launches && feed_back(self));
    *ns = 0;
    for (size_t i = 0; i < parts; i++)
        *ns += work.ns[i];
    return passes;
}

/* One timing of a short reference is mostly cold caches and chance, so it gets a median, as the
 * kernel does. After several passes the inputs are spent, and their mean serves. */
static void compute_and_time(kiln_host_run *self)
{
    uint64_t ns[SHORT_REFERENCE_ROUNDS];
    const size_t passes = compute(self, &ns[0]);
    if (!self->is_timed)
        return;
    const size_t rounds = passes == 1 && ns[0] < short_reference_ns ? SHORT_REFERENCE_ROUNDS : 1;
    for (size_t i = 1; i < rounds; i++)
        compute(self, &ns[i]);
    self->elapsed_ns =
        fmax(self->elapsed_ns, 0) + kiln_sort_for_median(ns, rounds) / (double)passes;
}

static bool cover(kiln_host_run *self, size_t first, size_t count, kiln_error *error)
{
    const kiln_host_function *function = &defaults_of(self)->host;
    if (first >= self->first && first + count <= self->first + self->count)
        return true;
    if (count > self->capacity && !allocate(self, count, error))
        return false;
    self->count = 0;
    for (size_t i = 0; i < defaults_of(self)->argument_count; i++)
        if (self->inputs[i] && !kiln_fill_values(array_at(self, i), first, span_of(self, i, count),
                                                 self->inputs[i], error))
            return false;
    self->job.n = function->element_wise ? count : self->execution->plan->n;
    compute_and_time(self);
    if (function->survey)
        self->survey = function->survey(&self->job);
    self->first = first;
    self->count = count;
    return true;
}

static bool prepare(kiln_reference *reference, size_t first, size_t count, kiln_error *error)
{
    kiln_host_run *self = reference->state;
    const bool ok = defaults_of(self)->host.element_wise ? cover(self, first, count, error)
                                                         : cover(self, 0, SIZE_MAX, error);
    reference->is_exact = self->survey.exact;
    return ok;
}

static const void *values(const kiln_reference *reference, size_t first, size_t count,
                          void *scratch, kiln_error *error)
{
    (void)count, (void)scratch, (void)error;
    const kiln_host_run *self = reference->state;
    const kiln_plan *plan = self->execution->plan;
    const kiln_array *array = reference->array;
    const char *start = self->job.out[array->declared - plan->defaults.arguments];
    if (plan->swap[0]) /* the last launch wrote to one of the pair, and read the other */
        start = array == plan->swap[plan->launches % 2] ? self->job.out[1] : self->inputs[0];
    return start + (first - self->first) * kiln_scalar_size(array->type.scalar);
}

static double magnitude(const kiln_reference *reference, size_t index)
{
    const kiln_host_run *self = reference->state;
    const kiln_host_function *function = &defaults_of(self)->host;
    return function->magnitude ? function->magnitude(&self->job, index - self->first) : 0;
}

static void trim(kiln_reference *reference)
{
    if (defaults_of(reference->state)->host.element_wise)
        free_arrays(reference->state);
}

kiln_reference kiln_reference_host(const kiln_array *array, kiln_host_run *host)
{
    static const kiln_reference_methods methods = {prepare, values, magnitude, .trim = trim};
    return (kiln_reference){&methods, array, .state = host};
}

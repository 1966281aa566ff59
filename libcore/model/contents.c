#include "model/contents.h"

#include "base/error.h"
#include "base/host.h"
#include "base/size.h"

#include <math.h>
#include <string.h>

void kiln_contents_clear(kiln_contents *contents)
{
    kiln_pages_free(contents->data.pages);
    *contents = (kiln_contents){0};
}

/* SplitMix64's mixer: a number in [0, 1) for each index, with no state to carry along. */
static inline double random_fraction(uint64_t seed, uint64_t index)
{
    uint64_t bits = seed + index * 0x9E3779B97F4A7C15U;
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9U;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EBU;
    return (double)(int64_t)(bits >> 11) * 0x1p-53;
}

static void derive(const kiln_contents *contents, const double *indices, size_t count,
                   double *numbers)
{
    const unsigned nudge = contents->derived.nudge;
    const double ulp = kiln_scalar_epsilon(contents->derived.from->scalar);
    kiln_contents_gather(contents->derived.from, indices, count, numbers);
    for (size_t k = 0; nudge && k < count; k++)
        numbers[k] *=
            nudge == 1 || random_fraction(nudge + (uint64_t)contents->derived.from->random.seed,
                                          (uint64_t)indices[k]) < 0.5
                ? 1 + ulp
                : 1 - ulp;
}

static bool compute(const kiln_contents *contents, const double *indices, size_t count,
                    double *numbers, kiln_error *error)
{
    if (contents->kind == KILN_CONTENTS_DERIVED) {
        derive(contents, indices, count, numbers);
        return true;
    }
    if (contents->kind == KILN_CONTENTS_FORMULA)
        return kiln_formula_evaluate(contents->formula, indices, count, numbers, error);
    const double choices = contents->random.choices;
    const double lowest = contents->random.lowest;
    const double step = contents->random.step;
    for (size_t k = 0; k < count; k++) {
        const double fraction =
            random_fraction(contents->random.seed, (uint64_t)(int64_t)indices[k]);
        numbers[k] = lowest + step * (double)(int64_t)(fraction * choices);
    }
    return true;
}

static bool refuse_misfit(kiln_scalar scalar, double number, size_t index, kiln_error *error)
{
    const double lowest = kiln_scalar_lowest(scalar);
    const double highest = kiln_scalar_highest(scalar);
    kiln_error_set(error, KILN_REFUSED, "At i = %zu the formula gives %s, and %s holds %s to %s.",
                   index, kiln_format_number(number).text, kiln_scalar_name(scalar),
                   kiln_format_number(lowest).text, kiln_format_number(highest).text);
    if (lowest == 0 && number > 0 && scalar != KILN_ULONG)
        kiln_error_append(error, " To wrap around, write (…)%%%.0f.", highest + 1);
    return false;
}

static bool fill_computed(const kiln_contents *contents, size_t first, size_t count,
                          size_t strict_count, char *values, kiln_error *error)
{
    const size_t size = kiln_scalar_size(contents->scalar);
    double indices[KILN_FORMULA_BLOCK];
    double numbers[KILN_FORMULA_BLOCK];
    for (size_t done = 0; done < count; done += KILN_FORMULA_BLOCK) {
        const size_t block = kiln_size_min(count - done, KILN_FORMULA_BLOCK);
        const double start = (double)(first + done);
        for (int k = 0; k < (int)block; k++)
            indices[k] = start + k;
        if (!compute(contents, indices, block, numbers, error))
            return false;
        const size_t misfit =
            kiln_scalar_store(contents->scalar, numbers, block, values + done * size);
        if (misfit < block && first + done + misfit < strict_count)
            return refuse_misfit(contents->scalar, numbers[misfit], first + done + misfit, error);
    }
    return true;
}

static void fill_from_data(const kiln_contents *contents, size_t first, size_t count, char *values)
{
    const size_t size = kiln_scalar_size(contents->scalar);
    const size_t period = contents->data.count;
    const char *data = contents->data.values;
    const size_t head = kiln_size_min(count, period - first % period);
    memcpy(values, data + first % period * size, head * size);
    size_t done = kiln_size_min(count, period);
    memcpy(values + head * size, data, (done - head) * size);
    for (; done < count; done *= 2) /* whole periods, so doubling them continues the cycle */
        memcpy(values + done * size, values, kiln_size_min(done, count - done) * size);
}

bool kiln_contents_fill(const kiln_contents *contents, size_t first, size_t count,
                        size_t strict_count, void *values, kiln_error *error)
{
    if (contents->kind == KILN_CONTENTS_FORMULA || contents->kind == KILN_CONTENTS_RANDOM)
        return fill_computed(contents, first, count, strict_count, values, error);
    if (contents->kind == KILN_CONTENTS_DERIVED)
        return fill_computed(contents, first, count, 0, values, error);
    if (contents->kind == KILN_CONTENTS_FIELD)
        return kiln_contents_fill_field(contents, first, count, strict_count, values, error);
    if (contents->kind == KILN_CONTENTS_STRUCT)
        return kiln_contents_fill_struct(contents, first, count, strict_count, values, error);
    if (contents->kind == KILN_CONTENTS_DATA)
        fill_from_data(contents, first, count, values);
    else
        memset(values, contents->byte, count * kiln_scalar_size(contents->scalar));
    return true;
}

typedef struct {
    const kiln_contents *contents;
    size_t first;
    size_t strict_count;
    char *values;
    bool failed[KILN_MAX_THREADS];
    kiln_error errors[KILN_MAX_THREADS];
} fill_job;

static void fill_part(size_t part, size_t first, size_t count, void *user_data)
{
    fill_job *job = user_data;
    job->failed[part] = !kiln_contents_fill(
        job->contents, job->first + first, count, job->strict_count,
        job->values + first * kiln_scalar_size(job->contents->scalar), &job->errors[part]);
}

bool kiln_contents_fill_in_parallel(const kiln_contents *contents, size_t first, size_t count,
                                    size_t strict_count, void *values, kiln_error *error)
{
    fill_job job; /* each part sets its own flag; the errors are too large to clear for one value */
    job.contents = contents;
    job.first = first;
    job.strict_count = strict_count;
    job.values = values;
    const size_t parts = kiln_parallel_parts(count);
    kiln_parallel(count, parts, fill_part, &job);
    for (size_t i = 0; i < parts; i++) {
        if (job.failed[i]) {
            if (error)
                *error = job.errors[i];
            return false;
        }
    }
    return true;
}

void kiln_contents_gather(const void *contents, const double *indices, size_t count, double *values)
{
    const kiln_contents *self = contents;
    double stored[KILN_FORMULA_BLOCK]; /* room for any scalar type */
    if (self->kind == KILN_CONTENTS_FORMULA || self->kind == KILN_CONTENTS_RANDOM) {
        /* Through the element type, to see what the kernel saw. Contents index no arrays, so
         * computing them cannot fail. */
        compute(self, indices, count, values, NULL);
        kiln_scalar_store(self->scalar, values, count, stored);
    } else {
        const size_t size = kiln_scalar_size(self->scalar);
        for (size_t k = 0; k < count; k++)
            kiln_contents_fill(self, (size_t)indices[k], 1, 0, (char *)stored + k * size, NULL);
    }
    kiln_scalar_load(self->scalar, stored, count, values);
}

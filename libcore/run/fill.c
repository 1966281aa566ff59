#include "run/fill.h"

#include "base/host.h"
#include "run/storage.h"

typedef struct {
    const kiln_array *array;
    size_t first;
    char *values;
    bool failed[KILN_MAX_THREADS];
    kiln_error errors[KILN_MAX_THREADS];
} fill_job;

static void fill_part(size_t part, size_t first, size_t count, void *user_data)
{
    fill_job *job = user_data;
    const kiln_array *array = job->array;
    job->failed[part] = !kiln_contents_fill(
        &array->before, job->first + first, count, kiln_array_components(array),
        job->values + first * kiln_scalar_size(array->type.scalar), &job->errors[part]);
}

bool kiln_fill_values(const kiln_array *array, size_t first, size_t count, void *values,
                      kiln_error *error)
{
    fill_job job; /* each part sets its own flag; the errors are too large to clear for one value */
    job.array = array;
    job.first = first;
    job.values = values;
    const size_t parts = kiln_parallel_parts(count);
    kiln_parallel(count, parts, fill_part, &job);
    for (size_t i = 0; i < parts; i++) {
        if (job.failed[i]) {
            if (error)
                *error = job.errors[i];
            kiln_blame(error, KILN_KEY_ARG, array->name);
            return false;
        }
    }
    return true;
}

typedef struct {
    kiln_plan *plan;
    size_t index;
    bool first_time;
} fill_progress;

static bool fill_chunk(void *values, size_t first, size_t count, void *user_data, kiln_error *error)
{
    const fill_progress *at = user_data;
    kiln_plan *plan = at->plan;
    const kiln_array *array = &plan->arrays[at->index];
    const double done = (double)(first + count) / (double)kiln_array_room(array);
    return kiln_fill_values(array, first, count, values, error) &&
           kiln_plan_advance(
               plan, at->first_time ? ((double)at->index + done) / (double)plan->array_count : 0,
               error);
}

static bool leave_chunk(void *values, size_t first, size_t count, void *user_data,
                        kiln_error *error)
{
    (void)values, (void)first, (void)count;
    const fill_progress *at = user_data;
    return kiln_plan_advance(at->plan, (double)at->index / (double)at->plan->array_count, error);
}

/* A buffer in the host's memory gets its pages when they are first written, which takes longer than
 * the copy that is to be timed. */
static bool warm_up_copies(fill_progress *at, kiln_error *error)
{
    kiln_plan *plan = at->plan;
    const kiln_array *array = &plan->arrays[at->index];
    const kiln_device *device = kiln_context_device(plan->context);
    if (plan->transfer == KILN_TRANSFER_MAP || !device->shares_host_memory || device->emulated ||
        array->poisoned)
        return true;
    kiln_stream anything = {array, KILN_ACCESS_OVERWRITE, 0, array->count, leave_chunk, at, 0};
    return kiln_storage_stream(plan, &anything, error);
}

static bool fill_array(kiln_plan *plan, size_t index, bool first_time, uint64_t *upload_ns,
                       kiln_error *error)
{
    const kiln_array *array = &plan->arrays[index];
    fill_progress progress = {plan, index, first_time};
    kiln_stream elements = {array, KILN_ACCESS_OVERWRITE, 0, array->count, fill_chunk, &progress,
                            0};
    kiln_stream slack = {
        array, KILN_ACCESS_OVERWRITE, array->count, array->slack, fill_chunk, &progress, 0};
    if (plan->hooks.under_checker) { /* in one piece: each write makes Oclgrind forget the others */
        elements.count += slack.count;
        slack.count = 0;
    }
    if ((first_time && !warm_up_copies(&progress, error)) ||
        !kiln_storage_stream(plan, &elements, error) ||
        (slack.count && !kiln_storage_stream(plan, &slack, error)))
        return false;
    /* Poison and slack are Kiln's own checks: a host program would not upload them. */
    *upload_ns += array->poisoned ? 0 : elements.transfer_ns;
    return !array->image || kiln_image_copy_from(array->image, array->buffer, error);
}

static bool fill_arrays(kiln_plan *plan, bool first_time, kiln_error *error)
{
    uint64_t upload_ns = 0;
    for (size_t i = 0; i < plan->array_count; i++)
        if ((first_time || !plan->arrays[i].read_only) &&
            !fill_array(plan, i, first_time, &upload_ns, error))
            return false;
    if (first_time)
        plan->result->time_ns.upload = (double)upload_ns;
    return true;
}

bool kiln_fill_all(kiln_plan *plan, kiln_error *error)
{
    return fill_arrays(plan, true, error);
}

bool kiln_fill_again(kiln_plan *plan, kiln_error *error)
{
    return fill_arrays(plan, false, error);
}

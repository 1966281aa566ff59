#include "run/measure.h"

#include "base/error.h"
#include "base/host.h"
#include "base/size.h"
#include "device/context.h"
#include "device/launch.h"
#include "run/fill.h"
#include "run/guard.h"
#include "run/storage.h"
#include "run/tally.h"

#include <stdlib.h>

enum {
    MOST_LAUNCHES_KEPT = 1 << 20,
    MOST_DEFAULT_REPEATS = 25,
};

static const uint64_t default_budget_ns = 50000000;

/* Gathers the times of launches as their kernels end. */
typedef struct {
    kiln_plan *plan;
    size_t steps; /* kernels in one launch */
    size_t kernels_seen;
    uint64_t launch_start;
    uint64_t *launch_ns;
    size_t launch_count;
    size_t launch_capacity;
    bool cancelled;
} stopwatch;

static void observe_kernel(uint64_t start, uint64_t end, void *user_data)
{
    stopwatch *watch = user_data;
    if (watch->kernels_seen % watch->steps == 0)
        watch->launch_start = start;
    if (++watch->kernels_seen % watch->steps != 0)
        return;
    if (watch->launch_count < watch->launch_capacity)
        watch->launch_ns[watch->launch_count++] = end - watch->launch_start;
    /* This also tells a front end that the launch did not hang. */
    const double part =
        (double)watch->kernels_seen / (double)(watch->steps * watch->plan->launches);
    watch->cancelled |= !kiln_plan_advance(watch->plan, part, NULL);
}

bool kiln_step_launch(kiln_step *step, bool swapped, kiln_error *error)
{
    const kiln_plan *plan = step->plan;
    for (size_t i = 0; i < step->kernel->signature->parameter_count; i++) {
        const kiln_array *array = step->bindings[i].array;
        if (swapped && kiln_plan_partner(plan, array))
            array = kiln_plan_partner(plan, array);
        if (array)
            step->args[i] =
                array->image ? kiln_arg_image(array->image) : kiln_arg_buffer(array->buffer);
    }
    return kiln_launch(step->kernel, step->args, step->kernel->signature->parameter_count,
                       &step->range, error);
}

/* A GPU dozes while the host refills the arrays, and its waking would count as the first kernel's
 * time: up to 40 µs on an H200. An empty kernel, queued just ahead, takes that on itself. */
static bool wake_device(kiln_context *context, kiln_error *error)
{
    if (context->device->type != KILN_DEVICE_GPU || context->device->emulated)
        return true;
    kiln_program *program = kiln_program_prepare(
        context,
        &(kiln_origin){"kernel void wake(int unused) {}", "wake.cl", .files = &kiln_disk_files},
        error);
    const bool ok = program && kiln_program_compile_cached(&program, error) &&
                    kiln_launch_untimed(&program->kernels[0], error);
    kiln_program_free(program);
    return ok;
}

static bool run_steps(kiln_step *steps, stopwatch *watch, kiln_profile *profile, kiln_error *error)
{
    kiln_plan *plan = watch->plan;
    kiln_context *context = plan->context;
    bool ok = kiln_context_finish(context, NULL, error) && wake_device(context, error);
    watch->kernels_seen = 0;
    context->observer = observe_kernel;
    context->observer_data = watch;
    for (size_t launch = 0; ok && !watch->cancelled && launch < plan->launches; launch++)
        for (size_t i = 0; ok && i < watch->steps; i++)
            ok = kiln_step_launch(&steps[i], launch % 2 == 1, error);
    ok = kiln_context_finish(context, profile, ok ? error : NULL) && ok;
    context->observer = NULL;
    return ok && (!watch->cancelled || kiln_fail(error, KILN_CANCELLED, "The run was stopped.")) &&
           kiln_storage_collect_images(plan, error);
}

bool kiln_measure_once(kiln_plan *plan, kiln_error *error)
{
    return run_steps(plan->steps, &(stopwatch){.plan = plan, .steps = plan->step_count}, NULL,
                     error);
}

static bool keep_as_expected(kiln_plan *plan, kiln_array *array, kiln_error *error)
{
    const size_t count = kiln_array_room(array);
    void *values = kiln_pages_new(count * kiln_scalar_size(array->type.scalar), error);
    array->expected = (kiln_contents){.kind = KILN_CONTENTS_DATA,
                                      .scalar = array->type.scalar,
                                      .data = {.values = values, .count = count, .pages = values}};
    array->expected_from_kernel = true;
    return values && kiln_storage_read(plan, array, 0, count, values, error);
}

/* What the reference spoils would otherwise be laid at the door of the kernel under test. */
static bool check_unharmed(kiln_plan *plan, kiln_array *array, kiln_error *error)
{
    kiln_trespass trespass = {0};
    kiln_tally tally = {0};
    if ((!array->count_guessed && !kiln_guards_inspect(plan, array, &trespass, error)) ||
        (array->read_only && !kiln_tally_array(plan, array, &tally, error)))
        return false;
    if (!trespass.before && !trespass.after && !tally.changed)
        return true;
    (void)kiln_refuse(error, "The reference kernel %s %s %s. Run it alone to see where.",
                      plan->reference->kernel->signature->summary.name,
                      tally.changed ? "changed the read-only input" : "wrote outside", array->name);
    kiln_blame(error, KILN_KEY_AGAINST, NULL);
    return false;
}

bool kiln_measure_reference(kiln_plan *plan, kiln_error *error)
{
    kiln_step *step = plan->reference;
    if (!run_steps(step, &(stopwatch){.plan = plan, .steps = 1}, NULL, error))
        return false;
    for (size_t i = 0; i < plan->array_count; i++)
        if (!check_unharmed(plan, &plan->arrays[i], error))
            return false;
    for (size_t i = 0; i < step->kernel->signature->parameter_count; i++) {
        kiln_array *array = step->bindings[i].array;
        if (!array || array->read_only || array->expected_from_kernel ||
            kiln_array_is_scratch(array))
            continue;
        if (kiln_array_has_reference(array))
            kiln_result_add_note(plan->result, "%s has an expectation, so %s is not its reference.",
                                 array->name, step->kernel->signature->summary.name);
        else if (!keep_as_expected(plan, array, error))
            return false;
    }
    return kiln_fill_again(plan, error);
}

/* Enough for a steady median, quickly. `round_ns` is one run with its refill. */
static size_t default_repeats(uint64_t round_ns)
{
    const size_t least = round_ns > 20 * default_budget_ns  ? 1
                         : round_ns > default_budget_ns / 5 ? 3
                                                            : 5;
    return kiln_size_max(least,
                         kiln_size_min(default_budget_ns / (round_ns + 1), MOST_DEFAULT_REPEATS));
}

static int compare_times(const void *a, const void *b)
{
    const uint64_t first = *(const uint64_t *)a;
    const uint64_t second = *(const uint64_t *)b;
    return (first > second) - (first < second);
}

double kiln_sort_for_median(uint64_t *times, size_t count)
{
    qsort(times, count, sizeof *times, compare_times);
    const uint64_t median = (times[(count - 1) / 2] + times[count / 2]) / 2;
    return (double)median;
}

static bool time_runs(stopwatch *watch, uint64_t *run_ns, size_t asked, kiln_error *error)
{
    kiln_plan *plan = watch->plan;
    kiln_result *result = plan->result;
    const double from = plan->progress_to;
    size_t repeats = asked ? asked : 3;
    for (size_t done = 0; done < repeats; done++) {
        const uint64_t start = kiln_clock_ns();
        const double until = from + (0.75 - from) * (double)(done + 1) / (double)repeats;
        kiln_profile profile;
        if (!kiln_plan_enter(plan, KILN_PHASE_MEASURE, until, error) ||
            !kiln_fill_again(plan, error) || !run_steps(plan->steps, watch, &profile, error))
            return false;
        run_ns[done] = profile.kernel_span;
        result->host_clock = profile.host_clock;
        if (done == 0 && !asked)
            repeats = default_repeats(kiln_clock_ns() - start);
    }
    result->repeats = repeats;
    result->time_ns.total = kiln_sort_for_median(run_ns, repeats);
    if (watch->launch_count > 0) {
        result->time_ns.kernel = kiln_sort_for_median(watch->launch_ns, watch->launch_count);
        result->time_ns.kernel_min = (double)watch->launch_ns[0];
        result->time_ns.kernel_max = (double)watch->launch_ns[watch->launch_count - 1];
    }
    return true;
}

bool kiln_measure(kiln_plan *plan, kiln_error *error)
{
    if (!kiln_plan_enter(plan, KILN_PHASE_WARM_UP, 0.45, error) || !kiln_measure_once(plan, error))
        return false;
    if (plan->hooks.under_checker) /* a simulator's times mean nothing */
        return true;

    const size_t asked = kiln_experiment_size(plan->experiment, KILN_KEY_REPEAT, 0);
    const size_t most_repeats = asked ? asked : MOST_DEFAULT_REPEATS;
    stopwatch watch = {.plan = plan,
                       .steps = plan->step_count,
                       .launch_capacity =
                           kiln_size_min(most_repeats * plan->launches, MOST_LAUNCHES_KEPT)};
    watch.launch_ns = calloc(watch.launch_capacity + most_repeats, sizeof *watch.launch_ns);
    const bool ok = watch.launch_ns
                        ? time_runs(&watch, watch.launch_ns + watch.launch_capacity, asked, error)
                        : kiln_fail_memory(error);
    free(watch.launch_ns);
    return ok;
}

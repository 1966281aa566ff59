#include "execute/rerun.h"

#include "base/size.h"
#include "execute/fill.h"
#include "execute/measure.h"
#include "execute/slack.h"
#include "execute/storage.h"
#include "plan/variation.h"
#include "source/habits.h"
#include "source/method.h"

#include <math.h>
#include <string.h>

/* Widening moves every float, so nothing may count on its bits or on its place in memory, except
 * to swap them. */
static bool is_widenable(kiln_outline *outline, const kiln_step *step)
{
    const kiln_habits habits = kiln_habits_of(outline, step->kernel->summary.name);
    bool has_others = false;
    for (size_t i = 0; i < step->kernel->parameter_count; i++) {
        const kiln_parameter *parameter = &step->kernel->parameters[i];
        if (parameter->type.opaque || step->bindings[i].parameter->is_retyped)
            return false;
        has_others |=
            parameter->kind != KILN_PARAMETER_VALUE && !kiln_scalar_is_real(parameter->type.scalar);
    }
    return (!habits.reinterprets || kiln_method_of(outline, step->kernel->summary.name).swaps) &&
           !(habits.casts_pointers && has_others);
}

bool kiln_rerun_can_widen(kiln_runnable runnable, kiln_progress *progress)
{
    const kiln_plan *plan = runnable.plan;
    bool can = plan->device->has_doubles &&
               !kiln_habits_of(runnable.program->outline, NULL).enables_halves;
    for (size_t i = 0; can && i < kiln_plan_all_steps(plan); i++)
        can = is_widenable(plan->steps[i].outline, &plan->steps[i]);
    return can && kiln_progress_enter(progress, KILN_PHASE_BUILD, progress->to, NULL) &&
           kiln_program_widened(runnable.program);
}

bool kiln_rerun_make(kiln_rerun *rerun, kiln_runnable runnable, kiln_rerun_way way,
                     kiln_progress *progress, kiln_error *error)
{
    *rerun = (kiln_rerun){0};
    const bool in_double = way.in_double;
    kiln_program *program = in_double ? kiln_program_widened(runnable.program) : runnable.program;
    const kiln_variation variation = {in_double ? program->signatures : NULL, program->kernel_count,
                                      way.nudge, way.flips_poison, program->outline};
    const kiln_plan *plan = kiln_plan_vary(&rerun->pool, runnable.plan, variation, error);
    if (!plan || !kiln_progress_enter(progress, KILN_PHASE_FILL, progress->to, error) ||
        !(rerun->execution = kiln_execution_new(plan, program, progress, error)) ||
        !kiln_storage_allocate(rerun->execution, error))
        return false;
    kiln_slack_defer(rerun->execution);
    return kiln_fill_all(rerun->execution, &(double){0}, error) &&
           kiln_progress_enter(progress,
                               runnable.is_reference ? KILN_PHASE_REFERENCE : KILN_PHASE_MEASURE,
                               progress->to, error) &&
           (runnable.is_reference ? kiln_execute_reference : kiln_execute_once)(rerun->execution,
                                                                                error) &&
           kiln_progress_enter(progress, KILN_PHASE_VERIFY, progress->to, error);
}

void kiln_rerun_clear(kiln_rerun *rerun)
{
    kiln_execution_free(rerun->execution);
    kiln_pool_clear(&rerun->pool);
}

typedef struct {
    const kiln_array *array;
    double *numbers;
    size_t count;
} reading;

static bool read_chunk(void *values, size_t first, size_t count, void *user_data, kiln_error *error)
{
    (void)error;
    const reading *self = user_data;
    kiln_scalar_load(self->array->type.scalar, values, kiln_size_min(count, self->count - first),
                     self->numbers + first);
    return true;
}

double kiln_rerun_poison(kiln_execution *execution, const char *array)
{
    const kiln_array *found = kiln_plan_array(execution->plan, array);
    double poison = NAN;
    if (kiln_array_is_poisoned(found))
        kiln_contents_gather(&kiln_execution_array(execution, found)->before, &(double){0}, 1,
                             &poison);
    return poison;
}

bool kiln_rerun_read(kiln_execution *execution, const char *array, size_t count, double *numbers,
                     kiln_error *error)
{
    const kiln_array *found = kiln_plan_array(execution->plan, array);
    kiln_stored_array *stored = kiln_execution_array(execution, found);
    const size_t elements = (count + found->type.components - 1) / found->type.components;
    memset(numbers, 0, count * sizeof *numbers);
    return kiln_slack_fill(stored, elements, error) &&
           kiln_storage_stream(
               &(kiln_stream){stored, KILN_ACCESS_READ, 0,
                              kiln_size_min(elements, kiln_stored_whole(stored)->filled),
                              read_chunk, &(reading){found, numbers, count}, 0},
               error);
}

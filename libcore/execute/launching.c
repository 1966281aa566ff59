#include "execute/launching.h"

#include "base/error.h"
#include "execute/fill.h"
#include "plan/moment.h"

static kiln_arg array_arg(const kiln_execution *execution, const kiln_binding *binding,
                          size_t launch)
{
    const kiln_stored_array *stored = kiln_execution_array_at(execution, binding->array, launch);
    return stored->image ? kiln_arg_image(stored->image) : kiln_arg_buffer(stored->buffer);
}

/* A plan in double takes the float that the original is given. */
static const void *value_as(kiln_type type, const kiln_binding *now, kiln_pool *pool)
{
    if (type.scalar == now->parameter->type.scalar)
        return now->bytes;
    double *wide = kiln_pool_alloc(pool, 1, kiln_type_size(type));
    if (wide)
        kiln_scalar_load(KILN_FLOAT, now->bytes, type.components, wide);
    return wide;
}

static void follow(const kiln_step *step, const kiln_step *now, kiln_pool *pool, kiln_arg *args)
{
    for (size_t i = 0; i < step->kernel->parameter_count; i++) {
        const kiln_type type = step->bindings[i].parameter->type;
        if (step->bindings[i].varies)
            args[i].source = value_as(type, &now->bindings[i], pool);
        else if (step->bindings[i].local_count)
            args[i].size = now->bindings[i].local_count * kiln_type_size(type);
    }
}

/* `now` has the step's numbers for this launch. */
static bool launch_step(kiln_execution *execution, const kiln_step *step, const kiln_step *now,
                        size_t launch, kiln_error *error)
{
    kiln_arg *args = execution->args[step - execution->plan->steps];
    for (size_t i = 0; i < step->kernel->parameter_count; i++)
        if (step->bindings[i].array)
            args[i] = array_arg(execution, &step->bindings[i], launch);
    kiln_program *program = step->is_reference ? execution->reference_program : execution->program;
    return kiln_launch(&program->kernels[step->kernel - program->signatures], args,
                       step->kernel->parameter_count, &now->range, error);
}

static bool launch_varying(kiln_execution *execution, const kiln_step *steps, size_t count,
                           size_t launch, kiln_error *error)
{
    kiln_moment moment;
    bool ok = kiln_moment_make(&moment, execution->plan, launch, error);
    for (const kiln_step *step = steps; ok && step < steps + count; step++) {
        const size_t index = (size_t)(step - execution->plan->steps);
        const kiln_step *now = &moment.plan.steps[index];
        follow(step, now, &moment.plan.pool, execution->args[index]);
        ok = moment.plan.pool.exhausted ? kiln_fail_memory(error)
                                        : launch_step(execution, step, now, launch, error);
    }
    kiln_moment_clear(&moment);
    return ok;
}

bool kiln_execution_launch(kiln_execution *execution, const kiln_step *steps, size_t count,
                           size_t launch, kiln_error *error)
{
    bool ok = launch == 0 || !execution->plan->pauses || kiln_fill_resets(execution, error);
    if (execution->plan->varies)
        return ok && launch_varying(execution, steps, count, launch, error);
    for (size_t i = 0; ok && i < count; i++)
        ok = launch_step(execution, &steps[i], &steps[i], launch, error);
    return ok;
}

/* The one path from an experiment to a result. */
#include "run/run.h"

#include "base/error.h"
#include "device/context.h"
#include "run/baseline.h"
#include "run/fill.h"
#include "run/guard.h"
#include "run/measure.h"
#include "run/storage.h"
#include "run/verify.h"

static bool run(kiln_plan *plan, kiln_error *error)
{
    if (!kiln_plan_enter(plan, KILN_PHASE_BUILD, 0.05, error) || !kiln_plan_build(plan, error) ||
        !kiln_plan_enter(plan, KILN_PHASE_PLAN, 0.1, error) || !kiln_plan_resolve(plan, error) ||
        !kiln_plan_enter(plan, KILN_PHASE_FILL, 0.35, error) ||
        !kiln_storage_allocate(plan, error) || !kiln_guards_write(plan, error) ||
        !kiln_fill_all(plan, error))
        return false;
    if (plan->hooks.planned)
        plan->hooks.planned(plan->result, plan->hooks.options.user_data);
    if (plan->reference && (!kiln_plan_enter(plan, KILN_PHASE_REFERENCE, 0.4, error) ||
                            !kiln_measure_reference(plan, error)))
        return false;
    return kiln_baseline_expect(plan, error) && kiln_measure(plan, error) &&
           kiln_verify(plan, error);
}

static bool inspect(kiln_plan *plan, kiln_error *error)
{
    if (!kiln_plan_enter(plan, KILN_PHASE_BUILD, 0.9, error) || !kiln_plan_build(plan, error))
        return false;
    kiln_result *result = plan->result;
    kiln_pool *pool = kiln_result_pool(result);
    for (size_t i = 0; i < plan->program->kernel_count; i++) /* the plan keeps their texts alive */
        KILN_APPEND(pool, result->kernels, result->kernel_count,
                    plan->program->kernels[i].signature->summary);
    if (!kiln_plan_enter(plan, KILN_PHASE_PLAN, 1, error) || !kiln_plan_resolve(plan, error))
        return false;
    result->status = KILN_BUILT;
    result->message = "Ready to run.";
    return true;
}

static kiln_result *carry_out(bool (*work)(kiln_plan *, kiln_error *), kiln_context *context,
                              const kiln_experiment *experiment, const kiln_run_hooks *hooks)
{
    kiln_result *result = kiln_result_new();
    kiln_plan *plan = result ? kiln_plan_new(result, context, experiment, hooks) : NULL;
    if (plan) {
        kiln_result_set_device(result, kiln_context_device(context));
        kiln_error error;
        const bool timing = !context->untimed;
        if (!kiln_context_set_timing(context, true, &error) || !work(plan, &error))
            kiln_result_fail(result, &error);
        kiln_context_set_timing(context, timing, NULL);
        plan->hooks =
            (kiln_run_hooks){.under_checker = hooks->under_checker}; /* the caller's data may go */
    }
    if (plan && !kiln_result_pool(result)->exhausted)
        return result;
    kiln_result_free(result);
    return NULL;
}

kiln_result *kiln_run_hooked(kiln_context *context, const kiln_experiment *experiment,
                             const kiln_run_hooks *hooks)
{
    return carry_out(run, context, experiment, hooks);
}

kiln_result *kiln_inspect_hooked(kiln_context *context, const kiln_experiment *experiment,
                                 const kiln_run_hooks *hooks)
{
    return carry_out(inspect, context, experiment, hooks);
}

kiln_result *kiln_run(kiln_context *context, const kiln_experiment *experiment,
                      const kiln_run_options *options)
{
    return kiln_run_hooked(
        context, experiment,
        &(kiln_run_hooks){.options = options ? *options : (kiln_run_options){0}});
}

kiln_result *kiln_inspect(kiln_context *context, const kiln_experiment *experiment)
{
    return kiln_inspect_hooked(context, experiment, &(kiln_run_hooks){0});
}

#include "plan/steps.h"

#include "base/error.h"
#include "base/size.h"

#include <string.h>

static bool check_images(const kiln_step *step, kiln_error *error)
{
    const kiln_device *device = step->plan->device;
    for (size_t i = 0; i < step->kernel->parameter_count; i++) {
        const kiln_parameter *parameter = &step->kernel->parameters[i];
        if (parameter->kind != KILN_PARAMETER_IMAGE && parameter->kind != KILN_PARAMETER_SAMPLER)
            continue;
        if (!device->has_images)
            return kiln_fail(error, KILN_UNSUPPORTED,
                             "%s has no images. Use a buffer, or another device.", device->name);
    }
    return true;
}

static const char *against_kernel(const kiln_plan *plan)
{
    return kiln_experiment_has_reference_kernel(plan->experiment)
               ? kiln_plan_setting(plan, KILN_KEY_AGAINST, NULL)
               : NULL;
}

static const char *kernel_name(const kiln_step *step, const kiln_signature *kernels, size_t count)
{
    const char *against = against_kernel(step->plan);
    if (step->is_reference)
        return against;
    const char *name = kiln_step_setting(step, KILN_KEY_KERNEL, NULL);
    if (step->declared && (!name || step != step->plan->main))
        return step->declared->kernel;
    if (!name && step->own && count > 1)
        return step->own->step_name;
    /* With a reference among two kernels, the other one is meant. */
    if (!name && against && count == 2)
        return kernels[strcmp(kernels[0].summary.name, against) == 0].summary.name;
    return name;
}

static bool choose_kernel(kiln_step *step, const kiln_signature *kernels, size_t count,
                          kiln_error *error)
{
    step->kernel = kiln_signature_find(kernels, count, kernel_name(step, kernels, count),
                                       step->plan->source->files[0].path, error);
    if (!step->kernel)
        kiln_error_blame(error, step->is_reference ? "against" : "kernel", NULL);
    return step->kernel && check_images(step, error);
}

static bool lay_out(kiln_draft *draft, kiln_error *error)
{
    kiln_plan *plan = draft->plan;
    const kiln_experiment *experiment = plan->experiment;
    const size_t count = kiln_size_max(experiment->step_count + plan->defaults.step_count, 1);
    kiln_step *steps = kiln_pool_alloc(&plan->pool, count + 1, sizeof *steps);
    draft->steps = kiln_pool_alloc(&plan->pool, count + 1, sizeof *draft->steps);
    if (!steps || !draft->steps)
        return kiln_fail_memory(error);
    for (size_t i = 0; i <= count; i++) {
        steps[i] = (kiln_step){
            .plan = plan,
            .own = i < experiment->step_count ? experiment->steps[i] : NULL,
            .declared = i < plan->defaults.step_count ? &plan->defaults.steps[i] : NULL,
            .is_reference = i == count,
        };
        draft->steps[i] = (kiln_draft_step){draft, .step = &steps[i]};
        if (!plan->main && !(steps[i].declared && steps[i].declared->helper))
            plan->main = &steps[i];
    }
    plan->steps = steps;
    plan->step_count = count;
    plan->reference = against_kernel(plan) ? &steps[count] : NULL;
    return true;
}

bool kiln_draft_steps(kiln_draft *draft, const kiln_signature *kernels, size_t kernel_count,
                      kiln_error *error)
{
    const kiln_plan *plan = draft->plan;
    if (plan->defaults.step_count > 0 && plan->experiment->step_count > 0)
        return kiln_refuse(error,
                           "A sample brings its own steps, so the experiment can have none.");
    if (!lay_out(draft, error))
        return false;
    for (size_t i = 0; i < kiln_plan_all_steps(plan); i++)
        if (!choose_kernel(draft->steps[i].step, kernels, kernel_count, error))
            return false;
    if (!plan->reference || plan->step_count > 1 || plan->reference->kernel != plan->main->kernel)
        return true;
    (void)kiln_refuse(error, "A kernel cannot be its own reference.");
    kiln_blame(error, KILN_KEY_AGAINST, NULL);
    return false;
}

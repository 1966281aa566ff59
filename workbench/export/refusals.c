/* What an exported program cannot express. */
#include "base/error.h"
#include "plan/offsets.h"
#include "workbench/export/writer.h"

static bool refuse(kiln_key key, const char *name, const char *what, kiln_error *error)
{
    (void)kiln_refuse(error, "An exported program cannot %s.", what);
    kiln_blame(error, key, name);
    return false;
}

static bool is_plain_formula(const kiln_binding *binding)
{
    const kiln_type type = binding->parameter->type;
    return type.components == 1 && !type.opaque && type.scalar != KILN_HALF &&
           !strchr(binding->value, '[') && !kiln_formula_mentions(binding->value, "random");
}

static bool check_step(const kiln_step *step, kiln_error *error)
{
    const bool repeats = step->plan->launches > 1;
    for (size_t i = 0; i < step->kernel->parameter_count; i++) {
        const kiln_binding *binding = &step->bindings[i];
        if (binding == kiln_step_misaligned(step))
            return refuse(KILN_KEY_BIND, binding->name,
                          "start a sub-buffer at an offset that the device forbids", error);
        if (repeats && binding->offset && kiln_plan_partner(step->plan, binding->array))
            return refuse(KILN_KEY_BIND, binding->name,
                          "swap an array that is passed from an offset", error);
        if (repeats && binding->varies && !is_plain_formula(binding))
            return refuse(KILN_KEY_ARG, binding->name,
                          "follow “launch” here, but only in a plain formula for one number",
                          error);
    }
    const bool is_guessed = step->range.local[0] &&
                            !kiln_step_setting(step, KILN_KEY_LOCAL, NULL) &&
                            !step->kernel->summary.required_work_group[0];
    return !(repeats && step->range_varies && is_guessed) ||
           refuse(KILN_KEY_LOCAL, NULL, "guess the work-group of a range that changes", error);
}

bool kiln_c_can_express(const kiln_plan *plan, kiln_error *error)
{
    if (plan->until)
        return refuse(KILN_KEY_UNTIL, NULL, "stop by itself. Give it a number of launches", error);
    if (plan->pauses)
        return refuse(KILN_KEY_RESET, NULL, "refill an array between launches", error);
    for (size_t i = 0; i < plan->step_count; i++)
        if (!check_step(&plan->steps[i], error))
            return false;
    return true;
}

#include "plan/variation.h"

#include "base/error.h"
#include "plan/capacity.h"
#include "plan/field_contents.h"

static bool widen(kiln_variation variation, kiln_type *type)
{
    const bool widens = variation.widened && type->scalar == KILN_FLOAT;
    type->scalar = widens ? KILN_DOUBLE : type->scalar;
    return widens;
}

static void vary_array(kiln_array *array, const kiln_array *original, kiln_variation variation)
{
    const bool is_widened = array->kind != KILN_PARAMETER_IMAGE && widen(variation, &array->type);
    array->expected = (kiln_expectation){0};
    if (variation.flips_poison && kiln_array_is_poisoned(array))
        array->before.byte = (unsigned char)~array->before.byte;
    /* Beside doubles, halves and pixels stay as they are, and so are not nudged. */
    if (kiln_array_is_poisoned(array))
        array->before.scalar = array->type.scalar;
    else if (is_widened ||
             (!variation.widened && variation.nudge && kiln_scalar_is_real(array->type.scalar)))
        array->before = (kiln_contents){KILN_CONTENTS_DERIVED, array->type.scalar,
                                        .derived = {&original->before, variation.nudge}};
}

static const kiln_array *counterpart(const kiln_plan *varied, const kiln_plan *plan,
                                     const kiln_array *array)
{
    return array ? &varied->arrays[array - plan->arrays] : NULL;
}

static bool vary_binding(kiln_pool *pool, kiln_binding *binding, kiln_variation variation)
{
    kiln_parameter *parameter = kiln_pool_copy(pool, binding->parameter, 1, sizeof *parameter);
    if (!(binding->parameter = parameter))
        return false;
    if (parameter->kind == KILN_PARAMETER_IMAGE || !widen(variation, &parameter->type) ||
        !binding->bytes)
        return true;
    double *wide = kiln_pool_alloc(pool, 1, kiln_type_size(parameter->type));
    if (wide)
        kiln_scalar_load(KILN_FLOAT, binding->bytes, parameter->type.components, wide);
    return (binding->bytes = wide) != NULL;
}

static bool vary_step(kiln_pool *pool, kiln_step *step, const kiln_plan *varied,
                      kiln_variation variation, kiln_error *error)
{
    const kiln_plan *plan = step->plan;
    const size_t count = kiln_step_all_bindings(step);
    kiln_binding *bindings = kiln_pool_copy(pool, step->bindings, count, sizeof *bindings);
    for (size_t i = 0; bindings && i < count && vary_binding(pool, &bindings[i], variation); i++)
        bindings[i].array = counterpart(varied, plan, bindings[i].array);
    step->plan = varied;
    step->bindings = bindings;
    if (variation.widened && step->outline == variation.outline)
        step->kernel = kiln_signature_find(variation.widened, variation.kernel_count,
                                           step->kernel->summary.name, plan->source, error);
    return pool->exhausted ? kiln_fail_memory(error) : step->kernel != NULL;
}

const kiln_plan *kiln_plan_vary(kiln_pool *pool, const kiln_plan *plan, kiln_variation variation,
                                kiln_error *error)
{
    kiln_plan *varied = kiln_pool_copy(pool, plan, 1, sizeof *plan);
    kiln_array *arrays =
        kiln_pool_copy(pool, plan->arrays, kiln_plan_all_arrays(plan), sizeof *arrays);
    kiln_step *steps = kiln_pool_copy(pool, plan->steps, kiln_plan_all_steps(plan), sizeof *steps);
    if (!varied || !arrays || !steps) {
        (void)kiln_fail_memory(error);
        return NULL;
    }
    varied->original = plan;
    varied->arrays = arrays;
    varied->steps = steps;
    varied->main = &steps[plan->main - plan->steps];
    varied->reference = plan->reference ? &steps[plan->step_count] : NULL;
    for (size_t i = 0; i < 2; i++)
        varied->swap[i] = counterpart(varied, plan, plan->swap[i]);
    for (size_t i = 0; i < kiln_plan_all_arrays(plan); i++)
        vary_array(&arrays[i], &plan->arrays[i], variation);
    for (size_t i = 0; i < plan->array_count; i++)
        if (kiln_array_field_count(&arrays[i]) && !kiln_array_is_poisoned(&arrays[i]))
            kiln_array_compose(pool, &arrays[i]);
    for (size_t i = 0; i < kiln_plan_all_steps(plan); i++)
        if (!vary_step(pool, &steps[i], varied, variation, error))
            return NULL;
    return kiln_plan_check_capacity(varied, error) ? varied : NULL;
}

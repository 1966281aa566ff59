#include "plan/traits.h"

#include "base/size.h"

#include <string.h>

static void add_parameters(const kiln_step *step, kiln_traits *traits)
{
    for (size_t i = 0; i < step->kernel->parameter_count; i++) {
        const kiln_parameter *parameter = &step->kernel->parameters[i];
        traits->shares_memory |= parameter->kind == KILN_PARAMETER_LOCAL;
        traits->takes_integers |=
            parameter->kind == KILN_PARAMETER_VALUE && !kiln_scalar_is_real(parameter->type.scalar);
    }
}

static void add_step(const kiln_step *step, kiln_traits *traits)
{
    const kiln_habits *habits = &step->habits;
    const kiln_group_hint *hint = &step->group_hint;
    const bool is_required = step->kernel->summary.required_work_group[0];
    if (step->dimensions != traits->dimensions ||
        (step->own && kiln_experiment_text(step->own, KILN_KEY_GLOBAL, NULL)))
        traits->dimensions = 0;
    for (size_t d = 0; d < kiln_shape_rank(step->range.local); d++)
        traits->granule[d] =
            kiln_shape_multiple((size_t[3]){step->range.local[d], traits->granule[d]});
    traits->uses_groups |= habits->uses_groups;
    traits->suits_any_group &= !is_required && (hint->is_free || !habits->uses_groups);
    traits->names_its_group |= is_required || hint->wanted[0] || hint->wanted[1];
    traits->has_group_for_each |=
        habits->uses_groups && !habits->asks_global_id && !hint->strides_by_group;
    traits->shares_memory |= habits->has_barriers;
    traits->strides |= habits->asks_range_size;
    traits->uses_atomics |= habits->uses_atomics;
    traits->takes_tickets |= habits->takes_tickets;
    traits->computes_wide |= habits->mentions_longs || habits->mentions_doubles;
    for (size_t d = 0; step->plan->inputs_take && step->dimensions > 1 && d < step->dimensions; d++)
        traits->follows_inputs |= step->plan->extent[d] != step->plan->n;
    add_parameters(step, traits);
}

kiln_traits kiln_traits_of(const kiln_step *steps, size_t count)
{
    kiln_traits traits = {.dimensions = steps->dimensions, .suits_any_group = count == 1};
    memcpy(traits.room, steps->group_hint.room, sizeof traits.room);
    memcpy(traits.numbers, steps->group_hint.numbers, sizeof traits.numbers);
    for (size_t i = 0; i < count && steps[i].bindings; i++)
        add_step(&steps[i], &traits);
    return traits;
}

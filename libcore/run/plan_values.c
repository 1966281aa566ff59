#include "base/error.h"
#include "base/size.h"
#include "run/guess.h"
#include "run/plan.h"

static const char *choose_value(kiln_step *step, const kiln_binding *binding)
{
    const char *given = kiln_step_setting(step, KILN_KEY_ARG, binding->name);
    const kiln_sample_argument *declared = kiln_plan_declared(step->plan, binding->name);
    return given                         ? given
           : declared && declared->value ? declared->value
                                         : kiln_guess_scalar(step, binding);
}

static bool check_length(const kiln_binding *binding, const kiln_contents *contents,
                         kiln_error *error)
{
    const kiln_type type = binding->parameter->type;
    return !kiln_contents_sets_count(binding->value) || contents->data.count == type.components ||
           kiln_refuse(error, "One %s takes %zu number%s, not %zu.", kiln_type_name(type).text,
                       type.components, kiln_plural(type.components), contents->data.count);
}

/* A value is read as an array of one element, so it takes every form that arrays do. */
static bool read_value(kiln_step *step, kiln_binding *binding, kiln_error *error)
{
    kiln_plan *plan = step->plan;
    const kiln_type type = binding->parameter->type;
    if (!(binding->bytes = kiln_pool_alloc(&plan->pool, 1, kiln_type_size(type))))
        return kiln_fail_memory(error);
    kiln_scope scope = kiln_step_scope(step);
    scope.per_element = type.components > 1;
    const kiln_contents_reader reader = {&plan->pool, type, &scope,
                                         kiln_plan_seed(plan, binding->name), plan->hooks.files};
    kiln_contents contents;
    const bool ok =
        kiln_contents_parse(binding->value, &reader, &contents, error) &&
        check_length(binding, &contents, error) &&
        kiln_contents_fill(&contents, 0, type.components, type.components, binding->bytes, error);
    kiln_contents_clear(&contents);
    return ok;
}

static bool check_extent(const kiln_step *step, const kiln_binding *binding, kiln_error *error)
{
    const kiln_sample_argument *declared = kiln_plan_declared(step->plan, binding->name);
    double value = 0;
    kiln_scalar_load(binding->parameter->type.scalar, binding->bytes, 1, &value);
    return !declared || declared->role != KILN_ROLE_EXTENT || value >= 1 ||
           kiln_refuse(error, "It must be at least 1.");
}

bool kiln_step_scalar(kiln_step *step, kiln_binding *binding, kiln_error *error)
{
    if (binding->resolution == KILN_RESOLVED)
        return true;
    const bool circular = binding->resolution == KILN_RESOLVING;
    binding->resolution = KILN_RESOLVING;
    binding->value = choose_value(step, binding);
    if (circular ? kiln_refuse(error, "Its formula depends on itself.")
                 : read_value(step, binding, error) && check_extent(step, binding, error)) {
        binding->resolution = KILN_RESOLVED;
        return true;
    }
    kiln_blame(error, KILN_KEY_ARG, binding->name);
    return false;
}

static bool size_local_memory(kiln_step *step, kiln_binding *binding, kiln_error *error)
{
    static const char *const guessed[] = {"4", "4*lx", "4*lx*ly", "4*lx*ly*lz"};
    const kiln_sample_argument *declared = kiln_plan_declared(step->plan, binding->name);
    const char *text =
        declared ? declared->count : kiln_step_setting(step, KILN_KEY_COUNT, binding->name);
    binding->local_shape = text ? text : guessed[kiln_shape_rank(step->range.local)];
    size_t shape[3] = {4 * kiln_shape_volume(step->range.local)};
    if (text && !kiln_step_sizes(step, text, 1, 3, shape, error)) {
        kiln_blame(error, KILN_KEY_COUNT, binding->name);
        return false;
    }
    binding->local_count = kiln_shape_volume(shape);
    if (text)
        return true;

    size_t sharers = 0;
    for (size_t i = 0; i < step->kernel->signature->parameter_count; i++)
        sharers += step->kernel->signature->parameters[i].kind == KILN_PARAMETER_LOCAL;
    const size_t share = kiln_context_device(step->plan->context)->local_memory / (sharers + 1);
    binding->local_count = kiln_size_min(
        binding->local_count, kiln_size_max(share / kiln_type_size(binding->parameter->type), 1));
    kiln_plan_guess(step->plan, KILN_KEY_COUNT, binding->name,
                    kiln_format_number((double)binding->local_count).text,
                    "room for up to four elements for each work-item");
    return true;
}

static bool make_sampler(kiln_step *step, kiln_binding *binding, kiln_error *error)
{
    binding->value = choose_value(step, binding);
    binding->sampler = kiln_sampler_new(step->plan->context, binding->value, error);
    if (!binding->sampler)
        kiln_blame(error, KILN_KEY_ARG, binding->name);
    return binding->sampler != NULL;
}

static bool make_arg(kiln_step *step, kiln_binding *binding, kiln_arg *arg, kiln_error *error)
{
    const size_t size = kiln_type_size(binding->parameter->type);
    switch (binding->parameter->kind) {
    case KILN_PARAMETER_VALUE:
        if (!kiln_step_scalar(step, binding, error))
            return false;
        *arg = kiln_arg_value(binding->bytes, size);
        return true;
    case KILN_PARAMETER_LOCAL:
        if (!size_local_memory(step, binding, error))
            return false;
        *arg = kiln_arg_local(kiln_size_times(binding->local_count, size));
        return true;
    case KILN_PARAMETER_SAMPLER:
        if (!make_sampler(step, binding, error))
            return false;
        *arg = kiln_arg_sampler(binding->sampler);
        return true;
    default: return true; /* arrays may be swapped, so they are set at each launch */
    }
}

bool kiln_step_values(kiln_step *step, kiln_error *error)
{
    for (size_t i = 0; i < step->kernel->signature->parameter_count; i++)
        if (!make_arg(step, &step->bindings[i], &step->args[i], error))
            return false;
    return true;
}

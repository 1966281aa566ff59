#include "plan/values.h"

#include "base/error.h"
#include "base/size.h"
#include "model/value.h"
#include "plan/field_contents.h"
#include "plan/field_guess.h"
#include "plan/guess.h"

static const char *choose_value(kiln_draft *draft, const kiln_step *step,
                                const kiln_binding *binding)
{
    const char *given = kiln_step_setting(step, KILN_KEY_ARG, binding->name);
    const kiln_default_argument *declared =
        kiln_defaults_argument(&step->plan->defaults, binding->name);
    return given                         ? given
           : declared && declared->value ? declared->value
                                         : kiln_guess_scalar(draft, step, binding);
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
static bool read_value(kiln_draft *draft, const kiln_step *step, kiln_binding *binding,
                       kiln_error *error)
{
    const kiln_type type = binding->parameter->type;
    void *bytes = kiln_pool_alloc(&draft->plan->pool, 1, kiln_type_size(type));
    if (!(binding->bytes = bytes))
        return kiln_fail_memory(error);
    kiln_scope scope = kiln_draft_scope(draft, step);
    scope.per_element = type.components > 1;
    kiln_contents contents;
    const bool ok =
        kiln_draft_contents(draft, binding->name, type, &scope, binding->value, &contents, error) &&
        check_length(binding, &contents, error) &&
        kiln_contents_fill(&contents, 0, type.components, type.components, bytes, error);
    kiln_contents_clear(&contents);
    return ok;
}

static bool check_extent(const kiln_step *step, const kiln_binding *binding, kiln_error *error)
{
    const kiln_default_argument *declared =
        kiln_defaults_argument(&step->plan->defaults, binding->name);
    double value = 0;
    kiln_scalar_load(binding->parameter->type.scalar, binding->bytes, 1, &value);
    return !declared || !declared->is_positive || value >= 1 ||
           kiln_refuse(error, "It must be at least 1.");
}

static bool take_from_whole(kiln_draft *draft, const kiln_step *step, kiln_binding *whole,
                            kiln_binding *field, kiln_error *error)
{
    kiln_pool *pool = &draft->plan->pool;
    const kiln_type type = field->parameter->type;
    void *bytes = kiln_pool_alloc(pool, 1, kiln_type_size(type));
    if (!(field->bytes = bytes))
        return kiln_fail_memory(error);
    if (!read_value(draft, step, whole, error)) {
        kiln_blame(error, KILN_KEY_ARG, whole->name);
        return false;
    }
    kiln_leaf_gather(
        &whole->parameter->type.layout->leaves[field->whole_behind - whole->fields_ahead],
        whole->bytes, 1, bytes);
    field->value = type.components > 1
                       ? whole->value
                       : kiln_pool_string(
                             pool, kiln_value_format(kiln_value_load(type.scalar, bytes, 0)).text);
    return true;
}

/* What its fields are laid over. NULL where each has a value or a guess of its own. */
static const char *base_of(kiln_draft *draft, const kiln_step *step, const kiln_binding *whole)
{
    const kiln_type type = whole->parameter->type;
    const char *given = kiln_step_setting(step, KILN_KEY_ARG, whole->name);
    if (given)
        return kiln_is_random_by_field(draft->plan, type, given) ? NULL : given;
    return kiln_guesses_fields(draft->plan, whole->name, type)
               ? NULL
               : kiln_guess_scalar(draft, step, whole);
}

static bool read_field(kiln_draft *draft, const kiln_step *step, kiln_binding *field,
                       kiln_error *error)
{
    kiln_binding whole = *(field - field->whole_behind);
    const char *random = kiln_step_setting(step, KILN_KEY_ARG, whole.name);
    if (kiln_step_setting(step, KILN_KEY_ARG, field->name))
        field->value = choose_value(draft, step, field);
    else if (!(whole.value = base_of(draft, step, &whole)))
        field->value =
            random && !field->parameter->type.opaque ? random : choose_value(draft, step, field);
    else
        return take_from_whole(draft, step, &whole, field, error);
    return read_value(draft, step, field, error);
}

static bool read_struct(kiln_draft_step *self, kiln_binding *whole, kiln_error *error)
{
    const kiln_layout *layout = whole->parameter->type.layout;
    const char *base = base_of(self->draft, self->step, whole);
    whole->value = base ? base : "0";
    if (!read_value(self->draft, self->step, whole, error))
        return false;
    for (size_t i = 0; i < layout->leaf_count; i++) {
        const kiln_binding *field = whole + whole->fields_ahead + i;
        if (!kiln_draft_scalar(self, (size_t)(field - self->bindings), error))
            return false;
        self->draft->varying_uses += field->varies;
        kiln_leaf_scatter(&layout->leaves[i], field->bytes, 1, (void *)whole->bytes);
    }
    return true;
}

static bool resolve(kiln_draft_step *self, kiln_binding *binding, kiln_error *error)
{
    if (binding->whole_behind)
        return read_field(self->draft, self->step, binding, error);
    if (kiln_type_field_count(binding->parameter->type))
        return read_struct(self, binding, error);
    binding->value = choose_value(self->draft, self->step, binding);
    return read_value(self->draft, self->step, binding, error) &&
           check_extent(self->step, binding, error);
}

bool kiln_draft_scalar(kiln_draft_step *self, size_t index, kiln_error *error)
{
    if (self->scalars[index] == KILN_RESOLVED)
        return true;
    const bool circular = self->scalars[index] == KILN_RESOLVING;
    self->scalars[index] = KILN_RESOLVING;
    kiln_binding *binding = &self->bindings[index];
    const size_t varying_uses = self->draft->varying_uses;
    if (circular ? kiln_refuse(error, "Its formula depends on itself.")
                 : resolve(self, binding, error)) {
        self->scalars[index] = KILN_RESOLVED;
        binding->varies = self->draft->varying_uses > varying_uses;
        return true;
    }
    kiln_blame(error, KILN_KEY_ARG, binding->name);
    return false;
}

static bool size_local_memory(kiln_draft *draft, const kiln_step *step, kiln_binding *binding,
                              kiln_error *error)
{
    static const char *const guessed[] = {"4", "4*lx", "4*lx*ly", "4*lx*ly*lz"};
    const kiln_default_argument *declared =
        kiln_defaults_argument(&step->plan->defaults, binding->name);
    const char *text =
        declared ? declared->count : kiln_step_setting(step, KILN_KEY_COUNT, binding->name);
    binding->local_shape = text ? text : guessed[kiln_shape_rank(step->range.local)];
    size_t shape[3] = {4 * kiln_shape_volume(step->range.local)};
    if (text && !kiln_draft_shape(draft, step, text, shape, error)) {
        kiln_blame(error, KILN_KEY_COUNT, binding->name);
        return false;
    }
    binding->local_count = kiln_shape_volume(shape);
    if (text)
        return true;

    size_t sharers = 0;
    for (size_t i = 0; i < step->kernel->parameter_count; i++)
        sharers += step->kernel->parameters[i].kind == KILN_PARAMETER_LOCAL;
    const size_t share = step->plan->device->local_memory / (sharers + 1);
    binding->local_count = kiln_size_min(
        binding->local_count, kiln_size_max(share / kiln_type_size(binding->parameter->type), 1));
    kiln_draft_guess(draft, KILN_KEY_COUNT, binding->name,
                     kiln_format_number((double)binding->local_count).text,
                     "room for up to four elements for each work-item");
    return true;
}

static bool read_sampler(kiln_draft *draft, const kiln_step *step, kiln_binding *binding,
                         kiln_error *error)
{
    binding->value = choose_value(draft, step, binding);
    if (kiln_sampling_parse(binding->value, &binding->sampling, error))
        return true;
    kiln_blame(error, KILN_KEY_ARG, binding->name);
    return false;
}

static bool settle(kiln_draft_step *self, size_t index, kiln_error *error)
{
    kiln_binding *binding = &self->bindings[index];
    switch (binding->parameter->kind) {
    case KILN_PARAMETER_VALUE: return kiln_draft_scalar(self, index, error);
    case KILN_PARAMETER_LOCAL: return size_local_memory(self->draft, self->step, binding, error);
    case KILN_PARAMETER_SAMPLER: return read_sampler(self->draft, self->step, binding, error);
    default: return true;
    }
}

bool kiln_draft_values(kiln_draft_step *self, kiln_error *error)
{
    for (size_t i = 0; i < self->step->kernel->parameter_count; i++)
        if (!settle(self, i, error))
            return false;
    return true;
}

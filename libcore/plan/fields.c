#include "plan/fields.h"

#include "base/error.h"

void kiln_array_share_shape(kiln_array *whole)
{
    for (size_t i = 0; i < kiln_array_field_count(whole); i++) {
        kiln_array *field = whole + whole->fields_ahead + i;
        field->kind = whole->kind;
        field->use = whole->use;
        field->read_only = whole->read_only;
        field->dimensions = whole->dimensions;
        field->count_text.step = whole->count_text.step;
        field->shape = whole->shape;
        field->count = whole->count;
        field->columns = whole->columns;
        field->count_guessed = whole->count_guessed;
        field->slack = whole->slack;
    }
}

static const char *field_name(kiln_plan *plan, const char *whole, const kiln_leaf *leaf)
{
    return kiln_pool_print(&plan->pool, "%s.%s", whole, leaf->name);
}

static void note_what_stays_bytes(kiln_draft *draft, const char *name, kiln_type type)
{
    kiln_pool *pool = &draft->plan->pool;
    if (type.layout && type.layout->why_not)
        kiln_draft_note(draft,
                        kiln_pool_print(pool,
                                        "The type of %s has no fields here, since %s. It is filled "
                                        "and compared as %zu bytes, with any padding.",
                                        name, type.layout->why_not, type.components));
    for (size_t i = 0; i < kiln_type_field_count(type); i++)
        if (type.layout->leaves[i].type.opaque)
            kiln_draft_note(draft, kiln_pool_print(pool,
                                                   "%s.%s is a union, or no number, so it is "
                                                   "filled and compared as bytes.",
                                                   name, type.layout->leaves[i].name));
}

/* A step's own setting names the parameter; the experiment's names the array. */
static kiln_given find_value(kiln_plan *plan, const kiln_array *whole, const kiln_array *field)
{
    for (const kiln_step *step = plan->steps; step < plan->steps + plan->step_count; step++) {
        for (size_t i = 0; step->own && i < step->kernel->parameter_count; i++) {
            const char *name = field_name(plan, step->bindings[i].name, kiln_array_leaf(field));
            const char *own = kiln_experiment_text(step->own, KILN_KEY_ARG, name);
            if (own && step->bindings[i].array == whole)
                return (kiln_given){own, step};
        }
    }
    return (kiln_given){kiln_plan_setting(plan, KILN_KEY_ARG, field->name), whole->value.step};
}

static void add_array_fields(kiln_draft *draft, kiln_array *whole)
{
    kiln_plan *plan = draft->plan;
    note_what_stays_bytes(draft, whole->name, whole->type);
    whole->fields_ahead = (size_t)(&draft->arrays[kiln_plan_all_arrays(plan)] - whole);
    for (size_t i = 0; i < kiln_array_field_count(whole); i++, plan->field_count++) {
        const kiln_leaf *leaf = &whole->type.layout->leaves[i];
        kiln_array *field = whole + whole->fields_ahead + i;
        *field = (kiln_array){field_name(plan, whole->name, leaf), .type = leaf->type,
                              .whole_behind = whole->fields_ahead + i};
        field->value = find_value(plan, whole, field);
    }
    kiln_array_share_shape(whole);
}

static bool add_value_fields(kiln_draft_step *self, kiln_binding *whole, kiln_error *error)
{
    kiln_plan *plan = self->draft->plan;
    const kiln_type type = whole->parameter->type;
    note_what_stays_bytes(self->draft, whole->name, type);
    whole->fields_ahead = (size_t)(&self->bindings[kiln_step_all_bindings(self->step)] - whole);
    for (size_t i = 0; i < kiln_type_field_count(type); i++, self->step->field_count++) {
        const kiln_leaf *leaf = &type.layout->leaves[i];
        kiln_parameter *parameter =
            kiln_pool_copy(&plan->pool, whole->parameter, 1, sizeof *parameter);
        if (!parameter)
            return kiln_fail_memory(error);
        parameter->type = leaf->type;
        whole[whole->fields_ahead + i] =
            (kiln_binding){parameter, field_name(plan, whole->name, leaf),
                           .whole_behind = whole->fields_ahead + i};
    }
    return true;
}

bool kiln_draft_add_fields(kiln_draft *draft, kiln_error *error)
{
    const kiln_plan *plan = draft->plan;
    for (size_t i = 0; i < plan->array_count; i++)
        add_array_fields(draft, &draft->arrays[i]);
    for (kiln_draft_step *each = draft->steps; each < draft->steps + kiln_plan_all_steps(plan);
         each++)
        for (size_t i = 0; i < each->step->kernel->parameter_count; i++)
            if (each->bindings[i].parameter->kind == KILN_PARAMETER_VALUE &&
                !add_value_fields(each, &each->bindings[i], error))
                return false;
    return true;
}

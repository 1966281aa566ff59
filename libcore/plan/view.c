#include "plan/view.h"

#include "base/error.h"

#include <string.h>

/* `rest` is a dot and the field's name. */
static kiln_view field_of(kiln_view whole, const char *rest)
{
    const kiln_layout *layout = whole.array ? whole.array->type.layout : NULL;
    const kiln_leaf *leaf = layout ? kiln_layout_leaf(layout, rest + 1) : NULL;
    if (!leaf)
        return (kiln_view){0};
    const kiln_array *field = whole.array + whole.array->fields_ahead + (leaf - layout->leaves);
    return (kiln_view){field, whole.offset, field->name};
}

kiln_view kiln_plan_view(const kiln_plan *plan, const char *name)
{
    kiln_view found = {kiln_plan_array(plan, name), 0, NULL};
    if (found.array)
        return (kiln_view){found.array, 0, found.array->name};
    for (const kiln_step *step = plan->steps; step < plan->steps + plan->step_count; step++) {
        for (size_t i = 0; i < step->kernel->parameter_count; i++) {
            const kiln_binding *binding = &step->bindings[i];
            if (!binding->array ||
                (strcmp(binding->name, name) != 0 && !kiln_is_field_of(name, binding->name)))
                continue;
            const kiln_array *array =
                kiln_plan_array(plan, binding->array->name); /* see moment.h */
            if (found.array && (found.array != array || found.offset != binding->offset))
                return (kiln_view){0};
            found = (kiln_view){array, binding->offset, binding->name};
        }
    }
    return strchr(name, '.') ? field_of(found, strchr(name, '.')) : found;
}

const char *kiln_plan_sole_writer(const kiln_plan *plan, const kiln_array *array)
{
    const kiln_binding *writer = NULL;
    for (const kiln_step *step = plan->steps; step < plan->steps + plan->step_count; step++) {
        for (size_t i = 0; i < step->kernel->parameter_count; i++) {
            const kiln_binding *binding = &step->bindings[i];
            if (binding->array != array || binding->parameter->read_only)
                continue;
            if (writer && writer->offset != binding->offset)
                return NULL;
            writer = binding;
        }
    }
    return writer && !kiln_plan_array(plan, writer->name) &&
                   kiln_plan_view(plan, writer->name).array
               ? writer->name
               : NULL;
}

bool kiln_plan_is_null(const kiln_plan *plan, const char *name)
{
    for (const kiln_step *step = plan->steps; step < plan->steps + plan->step_count; step++) {
        for (size_t i = 0; i < step->kernel->parameter_count; i++) {
            const kiln_binding *binding = &step->bindings[i];
            if (binding->null_name &&
                (strcmp(binding->null_name, name) == 0 || strcmp(binding->name, name) == 0))
                return true;
        }
    }
    return false;
}

void kiln_explain_parameter(const kiln_plan *plan, const char *name, kiln_error *error)
{
    const kiln_array *array = kiln_plan_view(plan, name).array;
    if (array && strcmp(array->name, name) != 0)
        kiln_error_append(error, " %s is bound to %s, so name that.", name, array->name);
    else if (!array && kiln_plan_is_null(plan, name))
        kiln_error_append(error, " %s is null.", name);
}

bool kiln_refuse_array_name(const kiln_plan *plan, const char *name, kiln_error *error)
{
    (void)kiln_refuse(error, "There is no array “%s”.", kiln_format_excerpt(name).text);
    kiln_explain_parameter(plan, name, error);
    return false;
}

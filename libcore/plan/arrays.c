#include "plan/arrays.h"

#include "base/error.h"
#include "model/value.h"
#include "plan/field_contents.h"
#include "plan/guess.h"
#include "plan/image_data.h"
#include "plan/view.h"

#include <string.h>

static void gather_value(const void *binding, const double *indices, size_t count, double *values)
{
    const kiln_binding *self = binding;
    for (size_t k = 0; k < count; k++)
        values[k] = kiln_value_number(
            kiln_value_load(self->parameter->type.scalar, self->bytes, (size_t)indices[k]));
}

/* A vector or a list that is passed by value is an array of one element. */
static bool find_value(const kiln_step *step, const char *name, kiln_formula_array *found)
{
    for (size_t i = 0; i < kiln_step_all_bindings(step); i++) {
        const kiln_binding *binding = &step->bindings[i];
        const kiln_type type = binding->parameter->type;
        if (binding->bytes && (type.components > 1 || type.is_list) && !type.layout &&
            strcmp(binding->name, name) == 0) {
            *found = (kiln_formula_array){binding->name, type.components, gather_value, binding,
                                          .components = type.components};
            return true;
        }
    }
    return false;
}

bool kiln_draft_find_array(void *data, const char *name, kiln_formula_array *found)
{
    const kiln_view view = kiln_plan_view(((const kiln_draft_step *)data)->draft->plan, name);
    const kiln_array *array = view.array;
    if (array)
        *found = (kiln_formula_array){view.name,
                                      kiln_array_room(array) - kiln_view_first(view),
                                      kiln_contents_gather,
                                      &array->before,
                                      array->slack * array->type.components,
                                      kiln_view_first(view),
                                      array->type.opaque ? 1 : array->type.components};
    return array || find_value(((const kiln_draft_step *)data)->step, name, found);
}

static const char *text_of(const kiln_plan *plan, const kiln_array *array, kiln_key key)
{
    return key == KILN_KEY_ARG ? array->value.text : kiln_plan_setting(plan, key, array->name);
}

bool kiln_draft_read(kiln_draft *draft, kiln_array *array, kiln_key key, kiln_error *error)
{
    const char *text = text_of(draft->plan, array, key);
    kiln_contents *contents = key == KILN_KEY_ARG ? &array->before : &array->expected.stated;
    if (!text || contents->kind != KILN_CONTENTS_NONE)
        return true;
    if (key == KILN_KEY_ARG && kiln_is_random_by_field(draft->plan, array->type, text))
        text = "0";
    kiln_scope scope = kiln_draft_scope(draft, array->value.step);
    scope.per_element = true;
    scope.columns = array->columns;
    scope.components = array->type.components;
    scope.array = key == KILN_KEY_ARG ? NULL : kiln_draft_find_array;
    if (array->image.kind
            ? kiln_draft_image_contents(draft, array, &scope, text, contents, error)
            : kiln_draft_contents(draft, array->name, array->type, &scope, text, contents, error))
        return true;
    kiln_data_form form;
    if (kiln_type_is_bytes(array->type) && array->kind != KILN_PARAMETER_IMAGE &&
        kiln_draft_typed_file(draft, text, &form) && kiln_scalar_size(form.scalar) > 1)
        kiln_error_append(error, " If %s really holds %s, add --type %s=%s.", array->name,
                          kiln_scalar_name(form.scalar), array->name,
                          kiln_scalar_name(form.scalar));
    kiln_blame(error, key, array->name);
    return false;
}

bool kiln_draft_load(kiln_draft *draft, kiln_array *array, kiln_key key, kiln_error *error)
{
    return !kiln_contents_sets_count(text_of(draft->plan, array, key)) ||
           kiln_draft_read(draft, array, key, error);
}

static bool settle_fields(kiln_draft *draft, kiln_array *whole, kiln_error *error)
{
    if (!kiln_draft_inherit_contents(draft, whole))
        return true;
    for (size_t i = 0; i < kiln_array_field_count(whole); i++)
        if (!kiln_draft_read(draft, whole + whole->fields_ahead + i, KILN_KEY_ARG, error))
            return false;
    return kiln_array_compose(&draft->plan->pool, whole) || kiln_fail_memory(error);
}

static bool settle_contents(kiln_draft *draft, kiln_array *array, kiln_error *error)
{
    if (!array->value.text)
        array->value.text =
            array->declared ? array->declared->value : kiln_guess_contents(draft, array);
    if (!array->value.text)
        array->before = (kiln_contents){KILN_CONTENTS_BYTE, array->type.scalar,
                                        .byte = kiln_guess_poison(draft->plan, array)};
    return kiln_draft_read(draft, array, KILN_KEY_ARG, error) && settle_fields(draft, array, error);
}

bool kiln_draft_make_input(kiln_draft *draft, kiln_array *array, kiln_error *error)
{
    array -= array->whole_behind;
    array->use = KILN_USE_READ;
    array->before = (kiln_contents){.kind = KILN_CONTENTS_NONE};
    return settle_contents(draft, array, error);
}

/* What the function did not look at must not matter, unless launches build on each other. */
bool kiln_draft_make_output(kiln_draft *draft, kiln_array *array, kiln_error *error)
{
    const kiln_plan *plan = draft->plan;
    if (kiln_array_field_count(kiln_array_whole(array)) || plan->launches > 1 ||
        plan->step_count > 1 || !kiln_draft_drop_guess(draft, KILN_KEY_ARG, array->name))
        return true;
    array->is_only_returned = true;
    array->value.text = NULL;
    array->before = (kiln_contents){.kind = KILN_CONTENTS_NONE};
    return settle_contents(draft, array, error);
}

bool kiln_draft_arrays(kiln_draft *draft, kiln_error *error)
{
    return kiln_draft_each_array(draft, settle_contents, error);
}

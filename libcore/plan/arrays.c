#include "plan/arrays.h"

#include "base/error.h"
#include "base/size.h"
#include "model/value.h"
#include "plan/field_contents.h"
#include "plan/fields.h"
#include "plan/guess.h"
#include "plan/image_data.h"
#include "plan/image_size.h"
#include "plan/offsets.h"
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

/* A list or a file sets the count, or must agree with the one that is set. */
static bool adopt_count(kiln_array *array, const kiln_data *data, kiln_key key, kiln_error *error)
{
    const size_t count = data->count / array->type.components;
    if (count == 0)
        return true;
    if (array->count && array->count != count) {
        (void)kiln_refuse(error, "This gives %s element%s, but %s has %s.",
                          kiln_format_count(count).text, kiln_plural(count), array->name,
                          kiln_format_count(array->count).text);
        kiln_blame(error, key, array->name);
        return false;
    }
    if (array->columns && data->columns > 1 && data->columns < count &&
        data->columns != array->columns) {
        (void)kiln_refuse(error, "This is %zu wide and %zu tall, but %s is %zu wide and %zu tall.",
                          data->columns, count / data->columns, array->name, array->columns,
                          count / array->columns);
        kiln_blame(error, key, array->name);
        return false;
    }
    array->count = count;
    array->columns = array->columns ? array->columns : data->columns;
    return true;
}

static bool count_data(kiln_draft *draft, kiln_array *array, kiln_error *error)
{
    return kiln_draft_load(draft, array, KILN_KEY_ARG, error) &&
           kiln_draft_load(draft, array, KILN_KEY_EXPECT, error) &&
           adopt_count(array, &array->before.data, KILN_KEY_ARG, error) &&
           adopt_count(array, &array->expected.stated.data, KILN_KEY_EXPECT, error);
}

static bool count_fields(kiln_draft *draft, kiln_array *whole, kiln_error *error)
{
    for (size_t i = 0; i < kiln_array_field_count(whole); i++) {
        kiln_array *field = whole + whole->fields_ahead + i;
        field->count = whole->count;
        field->columns = whole->columns;
        if (!count_data(draft, field, error))
            return false;
        whole->count = field->count;
        whole->columns = field->columns;
    }
    return true;
}

static bool read_count(kiln_draft *draft, kiln_array *array, kiln_error *error)
{
    const char *text = array->count_text.text;
    if (array->declared)
        text = array->declared->count ? array->declared->count : "n";
    array->shape = (kiln_given){text, array->count_text.step};
    size_t shape[3] = {0};
    if (text && !kiln_draft_shape(draft, array->count_text.step, text, shape, error)) {
        kiln_blame(error, KILN_KEY_COUNT, array->name);
        return false;
    }
    array->count = kiln_shape_volume(shape);
    array->columns = shape[1] ? shape[0] : 0;
    return count_data(draft, array, error) && count_fields(draft, array, error);
}

static void guess_count(kiln_draft *draft, kiln_array *array)
{
    const kiln_plan *plan = draft->plan;
    const size_t *offset = array->count_text.step->range.offset;
    const size_t dimensions = array->dimensions;
    array->shape = (kiln_given){kiln_guess_shape(draft, dimensions), array->count_text.step};
    size_t shape[3] = {0};
    for (size_t d = 0; d < dimensions; d++)
        shape[d] = plan->extent[d] + offset[d];
    const char *reason = "as the size, with slack in case the kernel wants more";
    if (kiln_farthest_offset(plan, array) > 0) {
        const size_t count =
            kiln_size_plus(kiln_shape_volume(shape), kiln_farthest_offset(plan, array));
        memcpy(shape, (size_t[3]){count}, sizeof shape);
        reason = "as the size after its offset, with slack in case the kernel wants more";
    }
    if (array->is_flag) {
        array->shape.text = NULL;
        memcpy(shape, (size_t[3]){array->watched}, sizeof shape);
        reason = "as far as “until” looks, with slack";
    }
    const size_t room = plan->device->constant_memory / kiln_type_size(array->type);
    if (array->kind == KILN_PARAMETER_CONSTANT && kiln_shape_volume(shape) > room) {
        memcpy(shape, (size_t[3]){kiln_size_max(room, 1)}, sizeof shape);
        reason = "all that constant memory holds";
    }
    array->count = kiln_shape_volume(shape);
    array->columns = shape[1] ? shape[0] : 0;
    array->count_guessed = true;
    array->slack = kiln_guess_slack(plan, array);
    if (array->is_flag) /* it is filled at each launch */
        array->slack = kiln_size_min(array->slack, 1024);
    kiln_draft_guess(draft, KILN_KEY_COUNT, array->name, kiln_format_sizes(shape).text, reason);
}

static bool match_swapped(kiln_draft *draft, kiln_error *error)
{
    const kiln_plan *plan = draft->plan;
    for (size_t i = 0; plan->swap[0] && i < 2; i++) {
        kiln_array *array = kiln_draft_array_of(draft, plan->swap[i]);
        const kiln_array *other = plan->swap[1 - i];
        if (!array->shape.text)
            array->shape = other->shape;
        if (array->count == 0) {
            array->count = other->count;
            array->columns = other->columns;
        } else if (other->count && other->count != array->count) {
            (void)kiln_refuse(error, "%s has %zu elements and %s has %zu; they must be alike.",
                              array->name, array->count, other->name, other->count);
            kiln_blame(error, KILN_KEY_SWAP, NULL);
            return false;
        }
    }
    return true;
}

static bool settle_shape(kiln_draft *draft, kiln_array *array, kiln_error *error)
{
    const kiln_plan *plan = draft->plan;
    if (array->image.kind)
        return kiln_draft_image_size(draft, array, error);
    if (array->count == 0)
        guess_count(draft, array);
    if (!array->columns && array->dimensions == 2 && array->count % plan->extent[0] == 0)
        array->columns = plan->extent[0];
    return true;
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
static bool make_output(kiln_draft *draft, kiln_array *array, kiln_error *error)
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

bool kiln_draft_adopt_expected(kiln_draft *draft, kiln_array *array, bool saw_array,
                               kiln_error *error)
{
    if (!kiln_draft_read(draft, array, KILN_KEY_EXPECT, error) ||
        (!saw_array && !make_output(draft, array, error)))
        return false;
    kiln_data data = array->expected.stated.data;
    data.count = data.count / array->type.components * kiln_array_whole(array)->type.components;
    array -= array->whole_behind;
    const bool is_bound =
        array->kind == KILN_PARAMETER_IMAGE || kiln_plan_partner(draft->plan, array);
    if (array->count_guessed && !is_bound &&
        (!saw_array || data.count != kiln_array_components(array))) {
        kiln_draft_drop_guess(draft, KILN_KEY_COUNT, array->name);
        array->count_guessed = false;
        array->shape.text = NULL;
        array->columns =
            data.columns || data.count != kiln_array_components(array) ? 0 : array->columns;
        array->count = 0;
    } else if (!kiln_array_has_sure_rows(draft->plan, array)) {
        array->columns = data.columns ? 0 : array->columns;
    }
    array->slack = 0;
    const bool ok = adopt_count(array, &data, KILN_KEY_EXPECT, error);
    kiln_array_share_shape(array);
    return ok;
}

static bool for_each_array(kiln_draft *draft,
                           bool (*settle)(kiln_draft *, kiln_array *, kiln_error *),
                           kiln_error *error)
{
    const kiln_plan *plan = draft->plan;
    for (size_t i = 0; i < plan->array_count; i++)
        if (!settle(draft, &draft->arrays[i], error))
            return false;
    return true;
}

bool kiln_draft_arrays(kiln_draft *draft, kiln_error *error)
{
    return for_each_array(draft, read_count, error) && match_swapped(draft, error) &&
           for_each_array(draft, settle_shape, error) &&
           for_each_array(draft, settle_contents, error);
}

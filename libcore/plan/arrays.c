#include "plan/arrays.h"

#include "base/error.h"
#include "base/size.h"
#include "plan/guess.h"
#include "plan/image_data.h"
#include "plan/image_size.h"
#include "plan/offsets.h"
#include "plan/view.h"

#include <string.h>

bool kiln_draft_find_array(void *data, const char *name, kiln_formula_array *found)
{
    const kiln_view view = kiln_plan_view(((const kiln_draft_step *)data)->draft->plan, name);
    const kiln_array *array = view.array;
    if (array)
        *found = (kiln_formula_array){
            view.name,      kiln_array_room(array) - kiln_view_first(view), kiln_contents_gather,
            &array->before, array->slack * array->type.components,          kiln_view_first(view)};
    return array != NULL;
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
    if (kiln_type_is_bytes(array->type) && array->kind != KILN_PARAMETER_IMAGE && *text == '@' &&
        draft->files->describe(draft->files, text + 1, &form) && kiln_scalar_size(form.scalar) > 1)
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
    return kiln_draft_load(draft, array, KILN_KEY_ARG, error) &&
           kiln_draft_load(draft, array, KILN_KEY_EXPECT, error) &&
           adopt_count(array, &array->before.data, KILN_KEY_ARG, error) &&
           adopt_count(array, &array->expected.stated.data, KILN_KEY_EXPECT, error);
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

static bool settle_contents(kiln_draft *draft, kiln_array *array, kiln_error *error)
{
    if (!array->value.text)
        array->value.text =
            array->declared ? array->declared->value : kiln_guess_contents(draft, array);
    if (!array->value.text)
        array->before = (kiln_contents){KILN_CONTENTS_BYTE, array->type.scalar,
                                        .byte = kiln_guess_poison(draft->plan, array)};
    return kiln_draft_read(draft, array, KILN_KEY_ARG, error);
}

bool kiln_draft_make_input(kiln_draft *draft, kiln_array *array, kiln_error *error)
{
    array->use = KILN_USE_READ;
    array->before = (kiln_contents){KILN_CONTENTS_NONE};
    return settle_contents(draft, array, error);
}

/* What the function did not look at must not matter, unless launches build on each other. */
static bool make_output(kiln_draft *draft, kiln_array *array, kiln_error *error)
{
    const kiln_plan *plan = draft->plan;
    if (plan->launches > 1 || plan->step_count > 1 ||
        !kiln_draft_drop_guess(draft, KILN_KEY_ARG, array->name))
        return true;
    array->is_only_returned = true;
    array->value.text = NULL;
    array->before = (kiln_contents){KILN_CONTENTS_NONE};
    return settle_contents(draft, array, error);
}

bool kiln_draft_adopt_expected(kiln_draft *draft, kiln_array *array, bool saw_array,
                               kiln_error *error)
{
    if (!kiln_draft_read(draft, array, KILN_KEY_EXPECT, error) ||
        (!saw_array && !make_output(draft, array, error)))
        return false;
    kiln_data data = array->expected.stated.data;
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
    return adopt_count(array, &data, KILN_KEY_EXPECT, error);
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

#include "plan/counts.h"

#include "base/error.h"
#include "base/size.h"
#include "plan/arrays.h"
#include "plan/fields.h"
#include "plan/guess.h"
#include "plan/image_size.h"
#include "plan/offsets.h"

#include <string.h>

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

bool kiln_draft_counts(kiln_draft *draft, kiln_error *error)
{
    return kiln_draft_each_array(draft, read_count, error) && match_swapped(draft, error) &&
           kiln_draft_each_array(draft, settle_shape, error);
}

bool kiln_draft_adopt_expected(kiln_draft *draft, kiln_array *array, bool saw_array,
                               kiln_error *error)
{
    if (!kiln_draft_read(draft, array, KILN_KEY_EXPECT, error) ||
        (!saw_array && !kiln_draft_make_output(draft, array, error)))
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

#include "base/error.h"
#include "base/size.h"
#include "run/guess.h"
#include "run/plan.h"

#include <math.h>
#include <string.h>

static bool find_array(void *data, const char *name, kiln_formula_array *found)
{
    const kiln_array *array = kiln_plan_array(((const kiln_step *)data)->plan, name);
    if (array)
        *found = (kiln_formula_array){array->name, kiln_array_room(array), kiln_contents_gather,
                                      &array->before};
    return array != NULL;
}

static bool read_contents(kiln_plan *plan, kiln_array *array, kiln_key key, const char *text,
                          kiln_error *error)
{
    const bool expectation = key == KILN_KEY_EXPECT;
    kiln_contents *contents = expectation ? &array->expected : &array->before;
    if (!text || contents->kind != KILN_CONTENTS_NONE)
        return true;
    kiln_scope scope = kiln_step_scope(array->value.step);
    scope.per_element = true;
    scope.columns = array->columns;
    scope.components = array->type.components;
    scope.array = expectation ? find_array : NULL;
    const kiln_contents_reader reader = {&plan->pool, array->type, &scope,
                                         kiln_plan_seed(plan, array->name), plan->hooks.files};
    if (!kiln_contents_parse(text, &reader, contents, error)) {
        kiln_blame(error, key, array->name);
        return false;
    }
    if (contents->data.caveat)
        kiln_result_add_note(plan->result, "%s: %s", kiln_base_name(text + 1),
                             contents->data.caveat);
    return true;
}

bool kiln_array_load(kiln_plan *plan, kiln_array *array, kiln_error *error)
{
    return !kiln_contents_sets_count(array->value.text) ||
           read_contents(plan, array, KILN_KEY_ARG, array->value.text, error);
}

bool kiln_array_load_expected(kiln_plan *plan, kiln_array *array, kiln_error *error)
{
    const char *text = kiln_plan_setting(plan, KILN_KEY_EXPECT, array->name);
    return !kiln_contents_sets_count(text) ||
           read_contents(plan, array, KILN_KEY_EXPECT, text, error);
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

static bool read_count(kiln_plan *plan, kiln_array *array, kiln_error *error)
{
    const char *text = array->count_text.text;
    if (array->declared)
        text = array->declared->count ? array->declared->count : "n";
    array->shape = (kiln_given){text, array->count_text.step};
    size_t shape[3] = {0};
    if (text && !kiln_step_sizes(array->count_text.step, text, 1, 3, shape, error)) {
        kiln_blame(error, KILN_KEY_COUNT, array->name);
        return false;
    }
    array->count = kiln_shape_volume(shape);
    array->columns = shape[1] ? shape[0] : 0;
    return kiln_array_load(plan, array, error) && kiln_array_load_expected(plan, array, error) &&
           adopt_count(array, &array->before.data, KILN_KEY_ARG, error) &&
           adopt_count(array, &array->expected.data, KILN_KEY_EXPECT, error);
}

static void guess_count(kiln_plan *plan, kiln_array *array)
{
    const size_t *offset = array->count_text.step->range.offset;
    const size_t dimensions = array->kind == KILN_PARAMETER_IMAGE ? 2 : array->dimensions;
    array->shape = (kiln_given){kiln_guess_shape(dimensions), array->count_text.step};
    size_t shape[3] = {0};
    for (size_t d = 0; d < dimensions; d++)
        shape[d] = plan->extent[d] + offset[d];
    const char *reason = "as the size, with slack in case the kernel wants more";
    if (array->kind == KILN_PARAMETER_IMAGE) {
        const size_t *largest = kiln_context_device(plan->context)->largest_image;
        if (array->count_text.step->dimensions == 1)
            shape[1] = kiln_size_min(shape[1], 128);
        shape[0] = kiln_size_min(shape[0], largest[0]);
        reason = "as the size";
    }
    const size_t room =
        kiln_context_device(plan->context)->constant_memory / kiln_type_size(array->type);
    if (array->kind == KILN_PARAMETER_CONSTANT && kiln_shape_volume(shape) > room) {
        memcpy(shape, (size_t[3]){kiln_size_max(room, 1)}, sizeof shape);
        reason = "all that constant memory holds";
    }
    array->count = kiln_shape_volume(shape);
    array->columns = shape[1] ? shape[0] : 0;
    array->count_guessed = true;
    if (array->kind != KILN_PARAMETER_IMAGE)
        array->slack = kiln_guess_slack(plan, array);
    kiln_plan_guess(plan, KILN_KEY_COUNT, array->name, kiln_format_sizes(shape).text, reason);
}

static bool match_swapped(kiln_plan *plan, kiln_error *error)
{
    for (size_t i = 0; plan->swap[0] && i < 2; i++) {
        kiln_array *array = plan->swap[i];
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

static bool settle_shape(kiln_plan *plan, kiln_array *array, kiln_error *error)
{
    if (array->count == 0)
        guess_count(plan, array);
    if (!array->columns && array->dimensions == 2 && array->count % plan->extent[0] == 0)
        array->columns = plan->extent[0];
    if (array->kind != KILN_PARAMETER_IMAGE || array->columns)
        return true;
    (void)kiln_refuse(error, "An image needs a width and a height: W,H.");
    kiln_blame(error, KILN_KEY_COUNT, array->name);
    return false;
}

static bool settle_contents(kiln_plan *plan, kiln_array *array, kiln_error *error)
{
    if (!array->value.text)
        array->value.text =
            array->declared ? array->declared->value : kiln_guess_contents(plan, array);
    if (array->value.text)
        return read_contents(plan, array, KILN_KEY_ARG, array->value.text, error);
    array->poisoned = true;
    array->before = (kiln_contents){
        .kind = KILN_CONTENTS_BYTE, .scalar = array->type.scalar, .byte = KILN_POISON};
    return true;
}

/* An element is probably a sum in a reduction, and in a matrix product. */
static double guess_terms(const kiln_plan *plan, const kiln_array *array)
{
    double terms = array->expected.kind == KILN_CONTENTS_FORMULA || !array->columns
                       ? 1
                       : (double)array->columns;
    for (size_t i = 0; i < plan->array_count; i++)
        terms = fmax(terms, (double)plan->arrays[i].count / (double)array->count);
    const size_t items = kiln_shape_volume(plan->steps[0].range.global);
    return fmax(terms, (double)items / (double)array->count);
}

/* A few ULP, growing with the length of a sum. */
static double default_ulps(kiln_plan *plan, const kiln_array *array)
{
    double terms = 1;
    if (!plan->sample)
        terms = guess_terms(plan, array);
    else if (plan->variant->terms)
        (void)kiln_plan_number(plan, plan->variant->terms, &terms, NULL);
    const bool iterated = plan->swap[0] || !array->poisoned;
    return (2 + 2 * sqrt(terms)) * (iterated ? (double)plan->launches : 1);
}

/* A mistake that shows at either end of the array is found before anything is launched. */
static bool try_ends(const kiln_array *array, kiln_error *error)
{
    const size_t components = kiln_array_components(array);
    double value = 0;
    if (array->expected.kind != KILN_CONTENTS_FORMULA ||
        (kiln_contents_fill(&array->expected, 0, 1, components, &value, error) &&
         kiln_contents_fill(&array->expected, components - 1, 1, components, &value, error)))
        return true;
    kiln_blame(error, KILN_KEY_EXPECT, array->name);
    return false;
}

static bool settle_expectation(kiln_plan *plan, kiln_array *array, kiln_error *error)
{
    const char *text = kiln_plan_setting(plan, KILN_KEY_EXPECT, array->name);
    if (!read_contents(plan, array, KILN_KEY_EXPECT, text, error) || !try_ends(array, error))
        return false;
    array->expected_from_host = !text && !plan->reference && array->declared &&
                                kiln_role_is_data(array->declared->role) &&
                                (array->declared->role != KILN_ROLE_IN || array == plan->swap[0]);
    array->ulps = default_ulps(plan, array);

    const char *sum = kiln_plan_setting(plan, KILN_KEY_EXPECT_SUM, array->name);
    const kiln_scope scope = kiln_step_scope(array->value.step);
    array->has_expected_sum = sum != NULL;
    if (!sum || kiln_formula_numbers(sum, &scope, &array->expected_sum, 1, error))
        return true;
    kiln_blame(error, KILN_KEY_EXPECT_SUM, array->name);
    return false;
}

static bool for_each_array(kiln_plan *plan, bool (*settle)(kiln_plan *, kiln_array *, kiln_error *),
                           kiln_error *error)
{
    for (size_t i = 0; i < plan->array_count; i++)
        if (!settle(plan, &plan->arrays[i], error))
            return false;
    return true;
}

bool kiln_plan_arrays(kiln_plan *plan, kiln_error *error)
{
    return for_each_array(plan, read_count, error) && match_swapped(plan, error) &&
           for_each_array(plan, settle_shape, error) &&
           for_each_array(plan, settle_contents, error) &&
           for_each_array(plan, settle_expectation, error);
}

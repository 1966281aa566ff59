#include "plan/view_expectations.h"

#include "base/error.h"
#include "base/host.h"
#include "plan/arrays.h"
#include "plan/fields.h"
#include "plan/view.h"

#include <string.h>

/* The same formula in the array's own `i`. */
static const char *shift_formula(kiln_pool *pool, kiln_view view, const char *text)
{
    const size_t first = kiln_view_first(view);
    const char *shifted = kiln_pool_print(pool, "i<%zu ? %s[i] : ", first, view.array->name);
    kiln_lexer lexer = {.at = text};
    for (kiln_token token; (token = kiln_lexer_next(&lexer)).kind != KILN_TOKEN_END;) {
        if (!kiln_token_is(token, "i"))
            continue;
        shifted =
            kiln_pool_print(pool, "%s%.*s(i-%zu)", shifted, (int)(token.text - text), text, first);
        text = token.text + 1;
    }
    return kiln_pool_print(pool, "%s%s", shifted, text);
}

static bool embed(kiln_array *array, kiln_view view, const kiln_data *part, kiln_error *error)
{
    const size_t components = array->type.components;
    const size_t size = kiln_scalar_size(array->type.scalar);
    if (part->count > kiln_view_components(view))
        return kiln_refuse(error, "This gives %s elements, but %s has %s.",
                           kiln_format_count(part->count / components).text, view.name,
                           kiln_format_count(kiln_view_components(view) / components).text);
    kiln_data whole;
    if (!kiln_array_start(array, &whole, error))
        return false;
    memcpy((char *)whole.pages + kiln_view_first(view) * size, part->values, part->count * size);
    array->expected.stated = (kiln_contents){KILN_CONTENTS_DATA, array->type.scalar, .data = whole};
    array -= array->whole_behind;
    array->slack = 0;
    kiln_array_share_shape(array);
    return true;
}

static bool read_data(kiln_draft *draft, kiln_array *array, kiln_view view, const char *text,
                      kiln_error *error)
{
    const kiln_scope scope = kiln_draft_scope(draft, array->value.step);
    kiln_contents part = {0};
    const bool ok =
        kiln_draft_contents(draft, array->name, array->type, &scope, text, &part, error) &&
        embed(array, view, &part.data, error);
    if (ok && part.data.has_field)
        array->expected.stated.data.has_field = kiln_pool_copy(
            &draft->plan->pool, part.data.has_field, kiln_array_field_count(array), sizeof(bool));
    kiln_contents_clear(&part);
    return ok;
}

static bool adopt(kiln_draft *draft, kiln_view view, const char *text, kiln_error *error)
{
    kiln_plan *plan = draft->plan;
    kiln_array *array = kiln_draft_array_of(draft, view.array);
    const char *writer = kiln_plan_sole_writer(plan, kiln_array_whole(array));
    if (kiln_plan_setting(plan, KILN_KEY_EXPECT, array->name) ||
        (view.offset > 0 && (!writer || kiln_plan_view(plan, writer).offset != view.offset)))
        return kiln_refuse(error,
                           "%s is only one view of %s. Say what all of %s should hold, once.",
                           view.name, array->name, array->name);
    if (kiln_contents_sets_count(text) && !read_data(draft, array, view, text, error))
        return false;
    if (!kiln_contents_sets_count(text) && view.offset > 0)
        text = shift_formula(&plan->pool, view, text);
    return kiln_experiment_put((kiln_experiment *)plan->experiment, KILN_KEY_EXPECT, array->name,
                               text, error);
}

/* Several steps may have a parameter of that name. */
static bool is_first_of_its_name(const kiln_step *step, const char *name)
{
    for (const kiln_step *other = step->plan->steps; other < step; other++)
        for (size_t i = 0; i < other->kernel->parameter_count; i++)
            if (other->bindings[i].array && strcmp(other->bindings[i].name, name) == 0)
                return false;
    return true;
}

static bool adopt_named(kiln_draft *draft, const char *name, kiln_error *error)
{
    const char *text = kiln_plan_setting(draft->plan, KILN_KEY_EXPECT, name);
    const kiln_view view = kiln_plan_view(draft->plan, name);
    if (!text ||
        (view.array ? adopt(draft, view, text, error)
                    : kiln_refuse(error, "Steps bind %s differently. Name the array.", name)))
        return true;
    kiln_blame(error, KILN_KEY_EXPECT, name);
    return false;
}

static bool adopt_with_fields(kiln_draft *draft, const kiln_binding *binding, kiln_error *error)
{
    const kiln_type type = binding->array->type;
    bool ok = adopt_named(draft, binding->name, error);
    for (size_t i = 0; ok && i < kiln_type_field_count(type); i++)
        ok = adopt_named(draft,
                         kiln_pool_print(&draft->plan->pool, "%s.%s", binding->name,
                                         type.layout->leaves[i].name),
                         error);
    return ok;
}

bool kiln_draft_view_expectations(kiln_draft *draft, kiln_error *error)
{
    const kiln_plan *plan = draft->plan;
    for (const kiln_step *step = plan->steps; step < plan->steps + plan->step_count; step++) {
        for (size_t i = 0; i < step->kernel->parameter_count; i++) {
            const char *name = step->bindings[i].name;
            if (step->bindings[i].array && !kiln_plan_array(plan, name) &&
                is_first_of_its_name(step, name) &&
                !adopt_with_fields(draft, &step->bindings[i], error))
                return false;
        }
    }
    return true;
}

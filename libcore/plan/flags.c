#include "plan/flags.h"

#include "base/bounds.h"
#include "base/size.h"
#include "plan/offsets.h"
#include "plan/view.h"

#include <string.h>

/* One past the index, where `after` is at a plain one such as [3]; else SIZE_MAX. */
static size_t reach_of_index(kiln_lexer after)
{
    double index = 0;
    if (!kiln_token_is_symbol(kiln_lexer_next(&after), '['))
        return SIZE_MAX;
    const kiln_token token = kiln_lexer_next(&after);
    if (token.kind != KILN_TOKEN_NUMBER || !kiln_token_is_symbol(kiln_lexer_next(&after), ']'))
        return SIZE_MAX;
    kiln_number_read(token.text, &index);
    return index < (double)KILN_MAX_SIZE ? (size_t)index + 1 : SIZE_MAX;
}

/* Under its own name, and those of the parameters that it is bound to. */
static size_t reach_of_until(kiln_plan *plan, const kiln_array *array)
{
    size_t reach = 0;
    kiln_lexer lexer = {.at = plan->until};
    for (kiln_token token; (token = kiln_lexer_next(&lexer)).kind != KILN_TOKEN_END;) {
        const kiln_view view =
            kiln_plan_view(plan, kiln_pool_text(&plan->pool, token.text, token.length));
        if (view.array == array)
            reach = kiln_size_max(reach, kiln_size_plus(view.offset, reach_of_index(lexer)));
    }
    return reach;
}

typedef struct {
    const char *name;
    size_t reach;
} survey;

static void note_place(const kiln_place *place, void *user_data)
{
    survey *self = user_data;
    const kiln_token next = kiln_lexer_peek(place->after);
    const bool is_indexed = kiln_token_is_symbol(next, '[') || kiln_token_is_symbol(next, '+');
    if (kiln_token_is(place->token, self->name) && is_indexed)
        self->reach = kiln_size_max(self->reach, reach_of_index(place->after));
}

/* Atomics other than additions count as reads in an outline. */
static bool only_raises(const kiln_step *step, const kiln_binding *binding)
{
    const char *kernel = step->kernel->summary.name;
    survey found = {binding->parameter->name, 0};
    kiln_outline_walk(step->outline, kernel, note_place, &found);
    return found.reach <= binding->array->watched &&
           (step->habits.uses_atomics ||
            kiln_outline_use(step->outline, kernel, found.name) != KILN_USE_READ);
}

static bool is_flag(const kiln_draft *draft, const kiln_array *array)
{
    const kiln_plan *plan = draft->plan;
    bool is = array->watched > 0 && array->watched < SIZE_MAX && !array->read_only &&
              array->kind == KILN_PARAMETER_GLOBAL && !kiln_plan_partner(plan, array);
    for (const kiln_step *step = plan->steps; is && step < plan->steps + plan->step_count; step++)
        for (size_t i = 0; is && i < step->kernel->parameter_count; i++)
            is = step->bindings[i].array != array || only_raises(step, &step->bindings[i]);
    return is;
}

void kiln_draft_find_flags(kiln_draft *draft)
{
    kiln_plan *plan = draft->plan;
    for (size_t i = 0; plan->until && i < plan->array_count; i++) {
        kiln_array *array = &draft->arrays[i];
        array->watched = reach_of_until(plan, array);
        array->is_flag = kiln_farthest_offset(plan, array) == 0 && is_flag(draft, array);
    }
}

static size_t count_takers(const kiln_plan *plan, const kiln_array *array)
{
    size_t count = 0;
    for (size_t i = 0; i < plan->step_count; i++)
        count += kiln_step_binds(&plan->steps[i], array);
    return count;
}

/* A second step may be the one that clears it, and one side of an || may be a counter. */
bool kiln_flags_need_reset(const kiln_plan *plan)
{
    size_t flags = 0;
    for (const kiln_array *array = plan->arrays; array < plan->arrays + plan->array_count;
         array++) {
        if (array->is_flag && count_takers(plan, array) > 1)
            return false;
        flags += array->is_flag;
    }
    return flags == 1 || (flags > 1 && !strchr(plan->until, '|'));
}

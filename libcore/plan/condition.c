#include "plan/condition.h"

#include "base/size.h"
#include "plan/arrays.h"
#include "plan/view.h"

/* Of structs, those of the shortest field that is named. */
static size_t count_numbers(kiln_plan *plan, kiln_view view, const char *text)
{
    size_t count = kiln_view_components(view);
    for (size_t i = 0; i < kiln_array_field_count(view.array); i++) {
        const char *name = kiln_pool_print(&plan->pool, "%s.%s", view.name,
                                           view.array->type.layout->leaves[i].name);
        if (kiln_formula_mentions(text, name))
            count = kiln_size_min(count, kiln_view_components(kiln_plan_view(plan, name)));
    }
    return count;
}

/* How many components it is asked of: those of the shortest array that it names, else one. */
static size_t count_subjects(kiln_plan *plan, const char *text)
{
    size_t count = SIZE_MAX;
    kiln_lexer lexer = {.at = kiln_formula_mentions(text, "i") ? text : ""};
    for (kiln_token token; (token = kiln_lexer_next(&lexer)).kind != KILN_TOKEN_END;) {
        const kiln_view view =
            kiln_plan_view(plan, kiln_pool_text(&plan->pool, token.text, token.length));
        count = view.array ? kiln_size_min(count, count_numbers(plan, view, text)) : count;
    }
    return count == SIZE_MAX ? 1 : count;
}

bool kiln_draft_condition(kiln_draft *draft, const char *text, bool *holds, kiln_error *error)
{
    kiln_scope scope = kiln_draft_scope(draft, draft->plan->main);
    scope.per_element = true;
    scope.array = kiln_draft_find_array;
    const kiln_formula *formula = kiln_formula_parse(&draft->plan->pool, text, &scope, error);
    const size_t count = count_subjects(draft->plan, text);
    *holds = true;
    for (size_t first = 0; formula && *holds && first < count; first += KILN_FORMULA_BLOCK) {
        const size_t length = kiln_size_min(KILN_FORMULA_BLOCK, count - first);
        double indices[KILN_FORMULA_BLOCK];
        double values[KILN_FORMULA_BLOCK];
        for (size_t k = 0; k < length; k++)
            indices[k] = (double)(first + k);
        if (!kiln_formula_evaluate(formula, indices, length, values, error))
            return false;
        for (size_t k = 0; k < length; k++)
            *holds &= values[k] != 0;
    }
    return formula != NULL;
}

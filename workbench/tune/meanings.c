#include "workbench/tune/meanings.h"

#include "base/formula.h"
#include "model/experiment.h"
#include "model/result.h"
#include "workbench/tune/group_rules.h"

/* A side that the list leaves out is 1. */
static char *side_of(const char *list, size_t dimension)
{
    const char *side = kiln_formula_at(list, dimension);
    return side ? g_strndup(side, kiln_formula_length(side)) : g_strdup("1");
}

static char *find_range(const kiln_meanings *self, const char *name)
{
    if (!strchr("gl", name[0]) || name[1] < 'x' || name[1] > 'z' || name[2])
        return NULL;
    const kiln_key key = name[0] == 'g' ? KILN_KEY_GLOBAL : KILN_KEY_LOCAL;
    const char *list = kiln_first_step_setting(self->experiment, key);
    const size_t dimension = (size_t)(name[1] - 'x');
    /* Plain numbers are only where the search will start. */
    if (list && key == KILN_KEY_LOCAL && !kiln_status_is_success(self->untuned->status) &&
        kiln_formula_is_constant(list))
        return NULL;
    if (list)
        return side_of(list, dimension);
    if (key == KILN_KEY_LOCAL || self->untuned->variant || !self->untuned->range.global[0])
        return NULL;
    return g_strdup_printf("%zu", MAX(self->untuned->range.global[dimension], 1));
}

/* A sample's plane is square, unless its shape came from data. */
static bool is_size(const kiln_result *result, const char *name)
{
    const bool is_square = kiln_result_extras(result)->size_origin != KILN_SIZE_INFERRED;
    return result->n > 0 && (g_str_equal(name, "n") ||
                             (result->variant &&
                              (g_str_equal(name, "nx") || (is_square && g_str_equal(name, "ny")))));
}

static char *find_scalar(const kiln_meanings *self, const char *name)
{
    const kiln_argument *argument = kiln_result_argument(self->untuned, name);
    return argument && argument->kind == KILN_PARAMETER_VALUE && argument->components == 1
               ? g_strdup(argument->value)
               : NULL;
}

kiln_name_meaning kiln_meanings_find(const kiln_meanings *meanings, const char *name)
{
    const char *define = kiln_experiment_text(meanings->experiment, KILN_KEY_DEFINE, name);
    if (define)
        return (kiln_name_meaning){g_strdup(define), true};
    char *formula = is_size(meanings->untuned, name) ? g_strdup_printf("%zu", meanings->untuned->n)
                                                     : find_scalar(meanings, name);
    if (formula || (formula = find_range(meanings, name)))
        return (kiln_name_meaning){formula, false};
    return (kiln_name_meaning){g_strdup(kiln_declared_macro(meanings->declared, name)), true};
}

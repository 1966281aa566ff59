#include "base/bounds.h"
#include "base/error.h"
#include "base/size.h"
#include "model/build_options.h"
#include "run/plan.h"

#include <math.h>
#include <string.h>

static kiln_meaning find_scalar(kiln_step *step, const char *name)
{
    for (size_t i = 0; i < step->kernel->signature->parameter_count; i++) {
        kiln_binding *binding = &step->bindings[i];
        if (binding->parameter->kind == KILN_PARAMETER_VALUE &&
            binding->parameter->type.components == 1 && strcmp(binding->name, name) == 0)
            return (kiln_meaning){KILN_MEANS_SCALAR, .step = step, .binding = binding};
    }
    return (kiln_meaning){.kind = KILN_MEANS_NOTHING};
}

static kiln_meaning find_range(kiln_step *step, const char *name)
{
    if (strcmp(name, "groups") == 0)
        return (kiln_meaning){KILN_MEANS_GROUPS, .step = step};
    if ((name[0] != 'g' && name[0] != 'l') || name[1] < 'x' || name[1] > 'z' || name[2])
        return (kiln_meaning){.kind = KILN_MEANS_NOTHING};
    return (kiln_meaning){name[0] == 'g' ? KILN_MEANS_GLOBAL : KILN_MEANS_LOCAL,
                          .dimension = (size_t)(name[1] - 'x'), .step = step};
}

static bool read_number(const char *text, double *number)
{
    return text && kiln_formula_numbers(text, &(kiln_scope){0}, number, 1, NULL) == 1;
}

/* As the compiler sees it: from the options, else from the source. */
static kiln_meaning find_macro(kiln_plan *plan, const char *name)
{
    const char *given = kiln_build_options_value(&plan->pool, plan->program->source.options, name);
    double number = 0;
    const bool found = given ? read_number(given, &number)
                             : kiln_outline_number(plan->program->outline, name, &number);
    return (kiln_meaning){found ? KILN_MEANS_MACRO : KILN_MEANS_NOTHING, .number = number};
}

kiln_meaning kiln_step_meaning(kiln_step *step, const char *name)
{
    kiln_plan *plan = step->plan;
    double number = 0;
    if (read_number(kiln_plan_setting(plan, KILN_KEY_DEFINE, name), &number))
        return (kiln_meaning){KILN_MEANS_MACRO, .number = number};
    if (strcmp(name, "n") == 0 ||
        (plan->sample && (strcmp(name, "nx") == 0 || strcmp(name, "ny") == 0)))
        return (kiln_meaning){KILN_MEANS_SIZE, .dimension = name[1] == 'y'};
    if (plan->n == 0) /* all else may follow from the size */
        return find_macro(plan, name);
    kiln_meaning found = find_scalar(step, name);
    for (size_t i = 0; found.kind == KILN_MEANS_NOTHING && i < kiln_plan_all_steps(plan); i++)
        found = find_scalar(&plan->steps[i], name);
    if (found.kind == KILN_MEANS_NOTHING)
        found = find_range(step, name);
    return found.kind == KILN_MEANS_NOTHING ? find_macro(plan, name) : found;
}

static bool read_scalar(kiln_meaning scalar, double *value, kiln_error *error)
{
    if (!kiln_step_scalar(scalar.step, scalar.binding, error))
        return false;
    kiln_scalar_load(scalar.binding->parameter->type.scalar, scalar.binding->bytes, 1, value);
    return true;
}

static bool read_side(kiln_meaning side, double *value, kiln_error *error)
{
    const kiln_range *range = &side.step->range;
    const bool global = side.kind == KILN_MEANS_GLOBAL;
    const bool ok = (global ? kiln_step_global : kiln_step_local)(side.step, error);
    *value = fmax((double)(global ? range->global : range->local)[side.dimension], 1);
    return ok;
}

static bool count_groups(kiln_step *step, double *groups, kiln_error *error)
{
    if (!kiln_step_global(step, error) || !kiln_step_local(step, error))
        return false;
    *groups = 1;
    for (size_t d = 0; d < step->dimensions; d++)
        *groups *= ceil((double)step->range.global[d] / fmax((double)step->range.local[d], 1));
    return true;
}

static kiln_lookup found_if(bool ok)
{
    return ok ? KILN_NAME_FOUND : KILN_NAME_FAILED;
}

static kiln_lookup look_up(void *data, const char *name, double *value, kiln_error *error)
{
    const kiln_plan *plan = ((const kiln_step *)data)->plan;
    const kiln_meaning meaning = kiln_step_meaning(data, name);
    if (plan->n == 0 && meaning.kind != KILN_MEANS_MACRO)
        return found_if(
            kiln_refuse(error, "“%s” is not known until the size is. Set the size.", name));
    switch (meaning.kind) {
    case KILN_MEANS_NOTHING: return KILN_NAME_UNKNOWN;
    case KILN_MEANS_MACRO: *value = meaning.number; return KILN_NAME_FOUND;
    case KILN_MEANS_SIZE: *value = (double)plan->extent[meaning.dimension]; return KILN_NAME_FOUND;
    case KILN_MEANS_SCALAR: return found_if(read_scalar(meaning, value, error));
    case KILN_MEANS_GROUPS: return found_if(count_groups(meaning.step, value, error));
    default: return found_if(read_side(meaning, value, error));
    }
}

kiln_scope kiln_step_scope(kiln_step *step)
{
    return (kiln_scope){.number = look_up, .user_data = step};
}

bool kiln_plan_number(kiln_plan *plan, const char *text, double *number, kiln_error *error)
{
    const kiln_scope scope = kiln_step_scope(plan->main);
    return kiln_formula_numbers(text, &scope, number, 1, error) == 1;
}

bool kiln_step_sizes(kiln_step *step, const char *text, size_t smallest, size_t most,
                     size_t sizes[3], kiln_error *error)
{
    const kiln_scope scope = kiln_step_scope(step);
    double numbers[4];
    const size_t count = kiln_formula_numbers(text, &scope, numbers, KILN_LENGTH(numbers), error);
    if (count > most)
        return kiln_refuse(error, "It takes %zu number%s at most, and “%s” has more.", most,
                           kiln_plural(most), kiln_format_excerpt(text).text);
    memset(sizes, 0, 3 * sizeof *sizes);
    for (size_t d = 0; d < count; d++) {
        const double number = numbers[d];
        if (!(number >= (double)smallest && number <= (double)KILN_MAX_SIZE))
            return kiln_refuse(error, "It must be from %zu to %s, not %s.", smallest,
                               kiln_format_count(KILN_MAX_SIZE).text,
                               kiln_format_number(number).text);
        if (number != floor(number))
            return kiln_refuse(
                error,
                "“%s” gives %s, which is not a whole number. Round it with ceil() or floor().",
                kiln_format_excerpt(text).text, kiln_format_number(number).text);
        sizes[d] = (size_t)number;
    }
    return count > 0;
}

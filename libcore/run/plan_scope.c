#include "base/bounds.h"
#include "base/error.h"
#include "base/size.h"
#include "model/build_options.h"
#include "run/plan.h"

#include <math.h>
#include <string.h>

static kiln_lookup found_if(bool ok)
{
    return ok ? KILN_NAME_FOUND : KILN_NAME_FAILED;
}

static kiln_lookup look_up_scalar(kiln_step *step, const char *name, double *value,
                                  kiln_error *error)
{
    for (size_t i = 0; i < step->kernel->parameter_count; i++) {
        kiln_binding *binding = &step->bindings[i];
        const kiln_parameter *parameter = binding->parameter;
        if (parameter->kind != KILN_PARAMETER_VALUE || parameter->type.components != 1 ||
            strcmp(binding->name, name) != 0)
            continue;
        if (!kiln_step_scalar(step, binding, error))
            return KILN_NAME_FAILED;
        kiln_scalar_load(parameter->type.scalar, binding->bytes, 1, value);
        return KILN_NAME_FOUND;
    }
    return KILN_NAME_UNKNOWN;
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

static kiln_lookup look_up_range(kiln_step *step, const char *name, double *value,
                                 kiln_error *error)
{
    if (strcmp(name, "groups") == 0)
        return found_if(count_groups(step, value, error));
    if ((name[0] != 'g' && name[0] != 'l') || name[1] < 'x' || name[1] > 'z' || name[2])
        return KILN_NAME_UNKNOWN;
    const bool global = name[0] == 'g';
    const bool ok = global ? kiln_step_global(step, error) : kiln_step_local(step, error);
    *value = fmax((double)(global ? step->range.global : step->range.local)[name[1] - 'x'], 1);
    return found_if(ok);
}

/* As the compiler sees it: from the options, else from the source. */
static bool look_up_macro(kiln_plan *plan, const char *name, double *value)
{
    const char *given = kiln_build_options_value(&plan->pool, plan->program->source.options, name);
    return given ? kiln_formula_numbers(given, &(kiln_scope){0}, value, 1, NULL) == 1
                 : kiln_outline_number(plan->program->outline, name, value);
}

static kiln_lookup look_up(void *data, const char *name, double *value, kiln_error *error)
{
    kiln_step *step = data;
    kiln_plan *plan = step->plan;
    const char *define = kiln_plan_setting(plan, KILN_KEY_DEFINE, name);
    if (define && kiln_formula_numbers(define, &(kiln_scope){0}, value, 1, NULL))
        return KILN_NAME_FOUND;
    if (plan->n == 0 && strcmp(name, "n") != 0 && look_up_macro(plan, name, value))
        return KILN_NAME_FOUND;
    if (plan->n == 0)
        return found_if(
            kiln_refuse(error, "“%s” is not known until the size is. Set the size.", name));
    if (strcmp(name, "n") == 0) {
        *value = (double)plan->n;
        return KILN_NAME_FOUND;
    }
    if (plan->sample && (strcmp(name, "nx") == 0 || strcmp(name, "ny") == 0)) {
        *value = (double)plan->extent[name[1] - 'x'];
        return KILN_NAME_FOUND;
    }
    kiln_lookup lookup = look_up_scalar(step, name, value, error);
    for (size_t i = 0; lookup == KILN_NAME_UNKNOWN && i < kiln_plan_all_steps(plan); i++)
        lookup = look_up_scalar(&plan->steps[i], name, value, error);
    if (lookup == KILN_NAME_UNKNOWN)
        lookup = look_up_range(step, name, value, error);
    return lookup == KILN_NAME_UNKNOWN && look_up_macro(plan, name, value) ? KILN_NAME_FOUND
                                                                           : lookup;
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

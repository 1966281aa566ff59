#include "workbench/faults/excuses.h"

#include "workbench/faults/flow.h"
#include "workbench/faults/retry_loop.h"

static bool holds_guessed_integers(const kiln_plan *plan, const kiln_array *array)
{
    if (!array || kiln_array_is_poisoned(array) || kiln_scalar_is_real(array->type.scalar))
        return false;
    g_autofree char *setting = g_strconcat("arg.", array->name, NULL);
    for (size_t i = 0; i < plan->guess_count; i++)
        if (strcmp(plan->guesses[i].setting, setting) == 0)
            return true;
    return false;
}

/* The array that the kernel of a step is given under this name. */
static const kiln_array *bound_to(const kiln_plan *plan, kiln_token kernel, kiln_token parameter)
{
    for (size_t i = 0; i < plan->step_count; i++) {
        const kiln_step *step = &plan->steps[i];
        for (size_t k = 0; k < step->kernel->parameter_count; k++)
            if (kiln_token_is(kernel, step->kernel->summary.name) &&
                kiln_token_is(parameter, step->kernel->parameters[k].name))
                return step->bindings[k].array;
    }
    return NULL;
}

static const kiln_array *guess_behind(const kiln_scene *scene, const kiln_fault *fault,
                                      kiln_token_span expression, size_t written)
{
    g_autoptr(GArray) origins = kiln_flow_origins(scene->code, expression, written);
    for (guint i = 0; i < origins->len; i++) {
        const kiln_flow_origin *origin = &g_array_index(origins, kiln_flow_origin, i);
        const kiln_token function = kiln_code_token(scene->code, origin->unit->name);
        const kiln_array *array =
            bound_to(scene->plan, function, kiln_code_token(scene->code, origin->name));
        if (origin->elements && kiln_token_is(function, fault->kernel) &&
            array != kiln_scene_array(scene, fault) && holds_guessed_integers(scene->plan, array))
            return array;
    }
    return NULL;
}

static const kiln_array *guess_behind_address(const kiln_scene *scene, const kiln_fault *fault,
                                              const kiln_fault_site *site)
{
    const kiln_code *code = scene->code;
    const size_t at = kiln_scene_token(scene, site);
    const kiln_token token = kiln_code_token(code, at);
    kiln_token_span address = kiln_code_argument(code, at, 1);
    if (kiln_token_starts_with(token, "vstore"))
        address.end = kiln_code_argument(code, at, 2).end;
    if (kiln_token_starts_with(token, "vstore") || kiln_token_starts_with(token, "write_image"))
        return guess_behind(scene, fault, address, 0);
    /* Where a struct is copied whole, the place is that of its source. */
    const size_t assignment = kiln_flow_assigns(code, at) ? at : at - 1;
    if (!kiln_flow_assigns(code, assignment))
        return NULL;
    address = kiln_flow_destination(code, assignment);
    return guess_behind(scene, fault, address, kiln_flow_root(code, address));
}

static const kiln_array *guess_behind_divisor(const kiln_scene *scene, const kiln_fault *fault)
{
    const kiln_code *code = scene->code;
    const size_t at = kiln_scene_token(scene, &fault->sites[0]);
    if (!kiln_code_is(code, at, "/ %"))
        return NULL;
    kiln_token_span divisor = kiln_code_expression(code, at + 1);
    if (!kiln_code_is(code, at + 1, "="))
        for (divisor.end = at + 1;
             kiln_code_is_name(code, divisor.end) || kiln_code_is(code, divisor.end, "( [ .");)
            divisor.end = kiln_code_partner(code, divisor.end) + 1;
    return guess_behind(scene, fault, divisor, 0);
}

/* A race that also reads, as in bins[v]++, is a fault whatever the indices are meant to be. */
static const kiln_array *guessed_values_behind(const kiln_scene *scene, const kiln_fault *fault)
{
    if (fault->kind == KILN_FAULT_ZERO_DIVISOR)
        return guess_behind_divisor(scene, fault);
    return fault->touches == KILN_TOUCH_WRITE &&
                   guess_behind_address(scene, fault, &fault->sites[1])
               ? guess_behind_address(scene, fault, &fault->sites[0])
               : NULL;
}

static bool seeds_retry_loop(const kiln_scene *scene, const kiln_fault *fault)
{
    if (fault->touches != (KILN_TOUCH_READ | KILN_TOUCH_ATOMIC))
        return false;
    const kiln_fault_site *read =
        &fault->sites[kiln_fault_site_touch(&fault->sites[0]) != KILN_TOUCH_READ];
    return kiln_read_seeds_retry_loop(scene->code, kiln_scene_token(scene, read),
                                      kiln_scene_kernel(scene, fault),
                                      !kiln_fault_spans_groups(fault));
}

kiln_excuse kiln_fault_excuse(const kiln_scene *scene, const kiln_fault *fault)
{
    const kiln_array *array = kiln_scene_array(scene, fault);
    if (fault->kind <= KILN_FAULT_BAD_READ && array && array->count_guessed && fault->offset >= 0)
        return (kiln_excuse){KILN_EXCUSE_GUESSED_COUNT, array};
    if ((array = guessed_values_behind(scene, fault)))
        return (kiln_excuse){KILN_EXCUSE_GUESSED_VALUES, array};
    return (kiln_excuse){seeds_retry_loop(scene, fault) ? KILN_EXCUSE_RETRY_LOOP : KILN_EXCUSE_NONE,
                         NULL};
}

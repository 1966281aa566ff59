#include "plan/byte_buffers.h"

#include "base/error.h"
#include "plan/byte_guess.h"
#include "plan/rival_casts.h"

#include <string.h>

static bool is_pointer(const kiln_parameter *parameter)
{
    return kiln_parameter_is_buffer(parameter) || parameter->kind == KILN_PARAMETER_LOCAL;
}

static bool points_to_bytes(const kiln_parameter *parameter)
{
    return is_pointer(parameter) && kiln_type_is_bytes(parameter->type);
}

static kiln_buffer_uses *find_uses(kiln_buffer_survey *survey, const char *name)
{
    for (size_t i = 0; i < survey->count; i++)
        if (strcmp(survey->buffers[i].name, name) == 0)
            return &survey->buffers[i];
    const kiln_buffer_uses added = {.name = name};
    KILN_APPEND(&survey->scratch, survey->buffers, survey->count, added);
    return survey->scratch.exhausted ? NULL : &survey->buffers[survey->count - 1];
}

static bool take_survey(kiln_buffer_survey *survey, kiln_error *error)
{
    kiln_plan *plan = survey->draft->plan;
    for (size_t i = 0; i < kiln_plan_all_steps(plan); i++) {
        const kiln_step *step = &plan->steps[i];
        for (size_t k = 0; k < step->kernel->parameter_count; k++) {
            const kiln_buffer_use use = {step, &survey->draft->steps[i].bindings[k]};
            if (!is_pointer(use.binding->parameter))
                continue;
            kiln_buffer_uses *uses = find_uses(
                survey, kiln_draft_bound_name(survey->draft, step, use.binding->name, NULL));
            if (!uses)
                return kiln_fail_memory(error);
            KILN_APPEND(&survey->scratch, uses->items, uses->count, use);
            uses->has_bytes |= points_to_bytes(use.binding->parameter);
        }
    }
    return !survey->scratch.exhausted || kiln_fail_memory(error);
}

static bool read_stated(kiln_draft *draft, kiln_buffer_uses *uses, const char *text,
                        kiln_error *error)
{
    const kiln_parameter *declared = uses->items[0].binding->parameter;
    if (kiln_defaults_argument(&draft->plan->defaults, uses->name))
        return kiln_refuse(error, "A sample's arrays keep their types.");
    return kiln_draft_type(draft, text, &uses->type, error) &&
           (uses->has_bytes || kiln_type_equal(uses->type, declared->type) ||
            kiln_refuse(error,
                        "The kernel declares %s to hold %s. Only a pointer to void, char or uchar "
                        "takes another type.",
                        uses->name, declared->type_name));
}

static bool read_all_stated(kiln_buffer_survey *survey, kiln_error *error)
{
    for (kiln_buffer_uses *uses = survey->buffers; uses < survey->buffers + survey->count; uses++) {
        const char *text = kiln_plan_setting(survey->draft->plan, KILN_KEY_TYPE, uses->name);
        if (text && !read_stated(survey->draft, uses, text, error)) {
            kiln_blame(error, KILN_KEY_TYPE, uses->name);
            return false;
        }
    }
    return true;
}

static bool retype(kiln_pool *pool, const kiln_buffer_uses *uses, kiln_error *error)
{
    for (size_t i = 0; uses->type.components && i < uses->count; i++) {
        kiln_binding *binding = uses->items[i].binding;
        if (!points_to_bytes(binding->parameter))
            continue;
        kiln_parameter *typed = kiln_pool_alloc(pool, 1, sizeof *typed);
        if (!typed)
            return kiln_fail_memory(error);
        *typed = *binding->parameter;
        typed->type = uses->type;
        typed->is_retyped = !kiln_type_is_bytes(uses->type);
        binding->parameter = typed;
    }
    return true;
}

bool kiln_draft_byte_buffers(kiln_draft *draft, kiln_error *error)
{
    kiln_buffer_survey survey = {.draft = draft};
    bool ok = take_survey(&survey, error) && read_all_stated(&survey, error);
    if (ok)
        kiln_guess_buffer_types(&survey);
    for (size_t i = 0; ok && i < survey.count; i++)
        ok = retype(&draft->plan->pool, &survey.buffers[i], error);
    ok = ok && kiln_check_rival_casts(&survey, error);
    kiln_pool_clear(&survey.scratch);
    return ok;
}

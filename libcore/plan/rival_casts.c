#include "plan/rival_casts.h"

#include "base/error.h"

/* Integers may only be carrying the bits. */
static bool casts_to_other_reals(kiln_buffer_survey *survey, const kiln_buffer_use *use,
                                 kiln_type held, kiln_type *cast)
{
    const kiln_tokens tokens = kiln_preprocess(&survey->scratch, use->step->source);
    kiln_casts casts = {0};
    kiln_casts_find(&survey->scratch, &tokens, use->step->kernel->summary.name,
                    (size_t)(use->binding - use->step->bindings), &casts);
    return casts.type && kiln_type_parse(casts.type, cast) && kiln_scalar_is_real(cast->scalar) &&
           cast->scalar != held.scalar;
}

static bool check_buffer(kiln_buffer_survey *survey, const kiln_buffer_uses *uses,
                         kiln_error *error)
{
    const kiln_step *reference = survey->draft->plan->reference;
    if (uses->items[0].step == reference || uses->items[uses->count - 1].step != reference ||
        !kiln_scalar_is_real(uses->type.scalar) || !uses->type_name)
        return true;
    for (const kiln_buffer_use *use = uses->items; use < uses->items + uses->count; use++) {
        kiln_type cast;
        if (!use->binding->parameter->is_retyped ||
            !casts_to_other_reals(survey, use, uses->type, &cast))
            continue;
        (void)kiln_refuse(error,
                          "%s holds %s, since %s, but %s %s casts it to %s. Both kernels get the "
                          "same bytes: for another precision, use a Python reference. If it only "
                          "moves them, add --type %s=%s.",
                          uses->name, uses->type_name, uses->reason,
                          use->step == reference ? "the reference" : "the kernel",
                          use->step->kernel->summary.name, kiln_scalar_name(cast.scalar),
                          uses->name, uses->type_name);
        kiln_blame(error, KILN_KEY_AGAINST, NULL);
        return false;
    }
    return true;
}

bool kiln_check_rival_casts(kiln_buffer_survey *survey, kiln_error *error)
{
    for (size_t i = 0; i < survey->count; i++)
        if (!check_buffer(survey, &survey->buffers[i], error))
            return false;
    return true;
}

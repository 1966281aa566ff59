#include "plan/byte_guess.h"

#include "plan/byte_signs.h"

#include <string.h>

static bool is_open(const kiln_plan *plan, const kiln_buffer_uses *uses)
{
    const kiln_parameter *first = uses->items[0].binding->parameter;
    return uses->has_bytes && !uses->type.components && first->kind != KILN_PARAMETER_LOCAL &&
           (first->type.components == 1 || !kiln_type_is_bytes(first->type)) &&
           !kiln_defaults_argument(&plan->defaults, uses->name);
}

static void propose(kiln_buffer_uses *uses, kiln_type type, const char *name, const char *reason)
{
    uses->type = type;
    uses->type_name = name;
    uses->reason = reason;
}

static bool take_from_kernel(kiln_draft *draft, kiln_buffer_uses *uses)
{
    for (const kiln_buffer_use *use = uses->items; use < uses->items + uses->count; use++) {
        const kiln_parameter *parameter = use->binding->parameter;
        if (kiln_type_is_bytes(parameter->type))
            continue;
        propose(uses, parameter->type, parameter->type_name,
                kiln_pool_print(&draft->plan->pool, "%s declares it so",
                                use->step->kernel->summary.name));
        return true;
    }
    return false;
}

static void take_from_casts(kiln_buffer_survey *survey, kiln_buffer_uses *uses)
{
    kiln_plan *plan = survey->draft->plan;
    if (!survey->tokens.items)
        survey->tokens = kiln_preprocess(&survey->scratch, plan->source);
    for (const kiln_buffer_use *use = uses->items; use < uses->items + uses->count; use++)
        if (use->step->source == plan->source) /* another file's types mean nothing in this one */
            kiln_casts_find(&survey->scratch, &survey->tokens, use->step->kernel->summary.name,
                            (size_t)(use->binding - use->step->bindings), &uses->casts);
    kiln_type type;
    if (uses->casts.type && !uses->casts.is_used_as_bytes &&
        kiln_draft_type(survey->draft, uses->casts.type, &type, NULL))
        propose(uses, type, kiln_pool_string(&plan->pool, uses->casts.type),
                "the kernel casts it to that");
}

/* A file is converted to the type of the cast, unless the kernel only moves its bits as integers.
 * Its numbers need not fill whole vectors. */
static void take_from_file(kiln_draft *draft, kiln_buffer_uses *uses)
{
    kiln_scalar scalar = KILN_UCHAR;
    const char *path = kiln_buffer_typed_file(draft, uses, &scalar);
    const bool is_void = strcmp(uses->items[0].binding->parameter->type_name, "void") == 0;
    if (!path || uses->type.opaque ||
        !(uses->casts.is_cast || (is_void && !uses->casts.is_used_as_bytes)))
        return;
    const kiln_type cast = uses->type;
    if (cast.components && cast.scalar != scalar &&
        (kiln_scalar_is_real(cast.scalar) || kiln_scalar_size(scalar) == sizeof(double)))
        return;
    if (!kiln_type_is_padded(cast) || cast.scalar != scalar)
        propose(uses, (kiln_type){scalar, .components = 1}, kiln_scalar_name(scalar),
                kiln_pool_print(&draft->plan->pool, "%s holds that", kiln_base_name(path)));
}

/* Whether it has anything that release 1.0 would have refused. */
static bool knows_types(const kiln_buffer_survey *survey)
{
    const kiln_experiment *experiment = survey->draft->plan->experiment;
    for (size_t i = 0; i < survey->count; i++)
        if (survey->buffers[i].sign == KILN_SIGN_TYPED)
            return true;
    return kiln_experiment_text(experiment, KILN_KEY_TYPE, NULL) ||
           kiln_experiment_text(experiment, KILN_KEY_INPUTS, NULL) ||
           kiln_experiment_names_python(experiment, KILN_KEY_AGAINST);
}

static bool counts_bytes(const kiln_buffer_survey *survey)
{
    bool any = false;
    for (size_t i = 0; i < survey->count; i++)
        any |= survey->buffers[i].sign >= KILN_SIGN_MAYBE_BYTES;
    return any && !knows_types(survey);
}

static void keep_bytes(kiln_draft *draft, kiln_buffer_uses *uses)
{
    if (uses->sign != KILN_SIGN_BYTES) {
        kiln_draft_second_guess(draft, KILN_KEY_TYPE, uses->name, uses->type_name, uses->reason);
        kiln_draft_note(draft,
                        kiln_pool_print(&draft->plan->pool,
                                        "%s is counted, filled and compared in bytes. If "
                                        "its settings are for %s, add --type %s=%s.",
                                        uses->name, uses->type_name, uses->name, uses->type_name));
    }
    uses->type = (kiln_type){0};
}

static void adopt(kiln_buffer_survey *survey, const kiln_buffer_uses *uses)
{
    kiln_draft *draft = survey->draft;
    const kiln_experiment *experiment = draft->plan->experiment;
    kiln_draft_guess(draft, KILN_KEY_TYPE, uses->name, uses->type_name, uses->reason);
    if (!knows_types(survey) && (kiln_experiment_text(experiment, KILN_KEY_EXPECT, NULL) ||
                                 kiln_experiment_text(experiment, KILN_KEY_EXPECT_SUM, NULL)))
        kiln_draft_second_guess(draft, KILN_KEY_TYPE, uses->name,
                                kiln_type_name(uses->items[0].binding->parameter->type).text,
                                "as it is declared");
}

/* Listed as a guess, since a reference is as likely to be written for one of those types. */
static void admit_several_casts(const kiln_buffer_survey *survey, const kiln_buffer_uses *uses)
{
    if (uses->casts.is_cast && !uses->casts.type && !uses->casts.is_used_as_bytes &&
        knows_types(survey) && !kiln_plan_setting(survey->draft->plan, KILN_KEY_ARG, uses->name))
        kiln_draft_guess(
            survey->draft, KILN_KEY_TYPE, uses->name,
            kiln_pool_string(&survey->draft->plan->pool,
                             kiln_type_name(uses->items[0].binding->parameter->type).text),
            "the kernel casts it to several types, so it stays bytes");
}

void kiln_guess_buffer_types(kiln_buffer_survey *survey)
{
    kiln_draft *draft = survey->draft;
    kiln_buffer_uses *const end = survey->buffers + survey->count;
    for (kiln_buffer_uses *uses = survey->buffers; uses < end; uses++) {
        if (is_open(draft->plan, uses) && !take_from_kernel(draft, uses)) {
            take_from_casts(survey, uses);
            take_from_file(draft, uses);
        }
        uses->sign = uses->type_name ? kiln_buffer_sign(draft, uses) : KILN_SIGN_NONE;
    }
    const bool is_in_bytes = counts_bytes(survey);
    for (kiln_buffer_uses *uses = survey->buffers; uses < end; uses++)
        if (uses->type_name && (is_in_bytes || uses->sign == KILN_SIGN_BYTES))
            keep_bytes(draft, uses);
        else if (uses->type_name)
            adopt(survey, uses);
        else
            admit_several_casts(survey, uses);
}

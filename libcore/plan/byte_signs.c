#include "plan/byte_signs.h"

#include "base/bounds.h"

#include <string.h>

static const kiln_key contents_keys[] = {KILN_KEY_ARG, KILN_KEY_EXPECT};

/* The setting of the whole experiment, else of a step. */
static const char *setting_of(const kiln_buffer_uses *uses, kiln_key key)
{
    const char *text = kiln_plan_setting(uses->items[0].step->plan, key, uses->name);
    for (const kiln_buffer_use *use = uses->items; !text && use < uses->items + uses->count; use++)
        text =
            use->step->own ? kiln_experiment_text(use->step->own, key, use->binding->name) : NULL;
    return text;
}

/* A picture of 16 bits is scaled down to them. */
static bool gives_bytes(const kiln_data_form *form)
{
    return form->is_picture || kiln_scalar_size(form->scalar) == 1;
}

const char *kiln_buffer_typed_file(const kiln_draft *draft, const kiln_buffer_uses *uses,
                                   kiln_scalar *scalar)
{
    for (size_t i = 0; i < KILN_LENGTH(contents_keys); i++) {
        kiln_data_form form;
        const char *path = kiln_draft_typed_file(draft, setting_of(uses, contents_keys[i]), &form);
        if (path && !gives_bytes(&form)) {
            *scalar = form.scalar;
            return path;
        }
    }
    return NULL;
}

/* Only for what needs no names: a number, a list or a file. */
static bool reads_as_bytes(const kiln_draft *draft, const kiln_buffer_uses *uses, const char *text)
{
    kiln_pool pool = {0};
    kiln_contents contents;
    const kiln_contents_reader reader = {&pool, uses->items[0].binding->parameter->type,
                                         &(kiln_scope){0}, 0, draft->files};
    const bool ok = kiln_contents_parse(text, &reader, &contents, NULL);
    const bool is_whole = *text != '[' || contents.data.count % kiln_type_size(uses->type) == 0;
    kiln_contents_clear(&contents);
    kiln_pool_clear(&pool);
    return ok && is_whole;
}

/* NumPy's numbers have 64 bits unless told, so those say little of what was meant. */
static kiln_sign sign_of_typed_file(const kiln_draft *draft, const kiln_buffer_uses *uses,
                                    const char *text, kiln_scalar scalar)
{
    const bool is_plain = !uses->casts.is_used_as_bytes &&
                          (kiln_scalar_size(scalar) < sizeof(double) ||
                           (uses->casts.type && kiln_scalar_is_real(uses->type.scalar)));
    return !is_plain && reads_as_bytes(draft, uses, text) ? KILN_SIGN_MAYBE_BYTES : KILN_SIGN_TYPED;
}

static kiln_sign sign_of_text(const kiln_draft *draft, const kiln_buffer_uses *uses,
                              const char *text)
{
    kiln_data_form form;
    if (kiln_draft_typed_file(draft, text, &form))
        return gives_bytes(&form) ? KILN_SIGN_BYTES
                                  : sign_of_typed_file(draft, uses, text, form.scalar);
    const bool is_counted = kiln_contents_sets_count(text);
    if ((is_counted || kiln_formula_is_constant(text)) && !reads_as_bytes(draft, uses, text))
        return KILN_SIGN_TYPED;
    /* Kernels often take real bytes a word at a time, but hardly as floats. */
    return is_counted || !kiln_scalar_is_real(uses->type.scalar) ? KILN_SIGN_MAYBE_BYTES
                                                                 : KILN_SIGN_NONE;
}

static bool has_field_setting(const kiln_experiment *experiment, const char *name)
{
    for (size_t i = 0; i < experiment->setting_count; i++)
        if (kiln_is_field_of(experiment->settings[i].name, name))
            return true;
    return false;
}

/* Then it is no array at all without a type. */
static bool has_rival_declarations(const kiln_buffer_uses *uses)
{
    for (size_t i = 1; i < uses->count; i++)
        if (uses->items[i].binding->parameter->type.scalar !=
            uses->items[0].binding->parameter->type.scalar)
            return true;
    return false;
}

kiln_sign kiln_buffer_sign(const kiln_draft *draft, const kiln_buffer_uses *uses)
{
    if (has_rival_declarations(uses) || has_field_setting(draft->plan->experiment, uses->name))
        return KILN_SIGN_TYPED;
    kiln_sign sign = KILN_SIGN_NONE;
    bool has_contents = false;
    for (size_t i = 0; i < KILN_LENGTH(contents_keys); i++) {
        const char *text = setting_of(uses, contents_keys[i]);
        const kiln_sign own = text ? sign_of_text(draft, uses, text) : KILN_SIGN_NONE;
        if (own == KILN_SIGN_TYPED)
            return own;
        sign = own > sign ? own : sign;
        has_contents |= text != NULL;
    }
    /* Expected data may have been saved from a run on guessed bytes. */
    const bool may_be_bytes =
        setting_of(uses, KILN_KEY_COUNT) || (!has_contents && draft->plan->keeps_old_guesses);
    return sign == KILN_SIGN_NONE && may_be_bytes ? KILN_SIGN_MAYBE_BYTES : sign;
}

#include "plan/image_calls.h"

#include "base/error.h"

/* Sets of kiln_texels. Either may have several, since the text is read with all sides of an #if. */
typedef struct {
    const kiln_signature *kernel;
    const kiln_parameter *image;
    unsigned named;   /* calls on the image by its name */
    unsigned unnamed; /* calls on what may be it, inside a function or a macro */
    kiln_token example;
} calls;

static unsigned texels_of(kiln_token call, const kiln_parameter *image)
{
    if (kiln_token_starts_with(call, "read_") ? image->write_only : image->read_only)
        return 0;
    if (kiln_token_is_among(call, "read_imagef read_imageh write_imagef write_imageh"))
        return KILN_TEXELS_REAL;
    if (kiln_token_is_among(call, "read_imagei write_imagei"))
        return KILN_TEXELS_SIGNED;
    return kiln_token_is_among(call, "read_imageui write_imageui") ? KILN_TEXELS_UNSIGNED : 0;
}

static void note_call(const kiln_place *place, void *user_data)
{
    calls *self = user_data;
    const unsigned texels = texels_of(place->token, self->image);
    kiln_lexer after = place->after;
    if (!texels)
        return;
    const bool is_call = kiln_token_is_symbol(kiln_lexer_next(&after), '(');
    const kiln_token first = kiln_lexer_next(&after);
    const bool is_named = is_call && kiln_token_is(first, self->image->name);
    if (!is_named && is_call && kiln_signature_has(self->kernel, first))
        return;
    if (is_named || !self->named)
        self->example = place->token;
    *(is_named ? &self->named : &self->unnamed) |= texels;
}

/* The first parameter whose calls rule `texels` out; without an `image` if none does. */
static calls find_objection(const kiln_draft *draft, const kiln_array *array, kiln_texels texels)
{
    const kiln_plan *plan = draft->plan;
    for (const kiln_step *step = plan->steps; step < plan->steps + kiln_plan_all_steps(plan);
         step++) {
        for (size_t i = 0; i < step->kernel->parameter_count; i++) {
            calls found = {step->kernel, .image = step->bindings[i].parameter};
            if (step->bindings[i].array != array)
                continue;
            kiln_outline_walk(step->outline, step->kernel->summary.name, note_call, &found);
            const unsigned possible = found.named ? found.named : found.unnamed;
            if (possible && !(possible & texels))
                return found;
        }
    }
    return (calls){0};
}

/* Until it has a format, the array's type is what kiln_outline_pixel() made of it. */
kiln_texels kiln_image_texels(const kiln_draft *draft, const kiln_array *array)
{
    const kiln_scalar scalar = array->type.scalar;
    const kiln_texels likely = scalar == KILN_INT    ? KILN_TEXELS_SIGNED
                               : scalar == KILN_UINT ? KILN_TEXELS_UNSIGNED
                                                     : KILN_TEXELS_REAL;
    const calls objection = find_objection(draft, array, likely);
    return objection.image ? (kiln_texels)texels_of(objection.example, objection.image) : likely;
}

bool kiln_image_takes_halves(const kiln_draft *draft, const kiln_array *array)
{
    const calls any = find_objection(draft, array, 0);
    return any.image && kiln_token_is_among(any.example, "read_imageh write_imageh");
}

bool kiln_image_check_calls(const kiln_draft *draft, const kiln_array *array, kiln_error *error)
{
    static const char *const needs[] = {
        [KILN_TEXELS_REAL] = "a unorm, snorm, half or float type",
        [KILN_TEXELS_SIGNED] = "int8, int16 or int32",
        [KILN_TEXELS_UNSIGNED] = "uint8, uint16 or uint32",
    };
    const kiln_channel_type *type = array->image.pixel.type;
    const calls found = find_objection(draft, array, type->texels);
    return !found.image ||
           kiln_refuse(error, "%s calls %.*s on %s, which is undefined for %s. It needs %s.",
                       found.kernel->summary.name, (int)found.example.length, found.example.text,
                       found.image->name, type->name, needs[texels_of(found.example, found.image)]);
}

#include "plan/image_guess.h"

#include "plan/image_calls.h"
#include "plan/image_file.h"

/* Release 1.0 made every image RGBA with 32-bit channels, and an experiment that it could run keeps
 * that: its formulas and saved files count on it. */
static bool is_as_of_old(const kiln_draft *draft)
{
    const kiln_plan *plan = draft->plan;
    if (kiln_plan_setting(plan, KILN_KEY_INPUTS, NULL) ||
        kiln_experiment_names_python(plan->experiment, KILN_KEY_AGAINST))
        return false;
    for (const kiln_array *array = plan->arrays; array < plan->arrays + plan->array_count;
         array++) {
        const kiln_image_file found = kiln_image_find_file(draft, array);
        if (array->image.kind &&
            (array->image.pixel.type || array->image.kind != kiln_image_kind_named("image2d_t") ||
             (found.channels && found.channels != 4 && !found.form.is_picture)))
            return false;
    }
    return true;
}

static const kiln_channel_type *widest(kiln_texels texels)
{
    return kiln_channel_type_for(texels, texels == KILN_TEXELS_REAL     ? KILN_FLOAT
                                         : texels == KILN_TEXELS_SIGNED ? KILN_INT
                                                                        : KILN_UINT);
}

static void settle(kiln_draft *draft, kiln_array *array, kiln_pixel pixel, const char *reason)
{
    const kiln_channel_order *depth = kiln_channel_order_named("depth");
    if (array->image.kind->is_depth)
        pixel.order = depth;
    else if (pixel.order == depth)
        pixel.order = kiln_channel_order_named("r");
    if (pixel.type == widest(KILN_TEXELS_REAL) && !draft->keeps_old_images &&
        kiln_image_takes_halves(draft, array))
        pixel.type = kiln_channel_type_for(KILN_TEXELS_REAL, KILN_HALF);
    array->image.pixel = pixel;
    kiln_draft_guess(draft, KILN_KEY_PIXEL, array->name, kiln_pixel_name(pixel).text, reason);
}

/* No type where no image has the file's. */
static kiln_pixel pixel_of(const kiln_draft *draft, const kiln_array *array,
                           const kiln_image_file *found)
{
    static const char *const orders[] = {"", "r", "rg", "rgb", "rgba"};
    return (kiln_pixel){kiln_channel_order_named(orders[found->channels]),
                        kiln_channel_type_for(kiln_image_texels(draft, array), found->form.scalar)};
}

static const char *describe(kiln_draft *draft, const kiln_image_file *found)
{
    return kiln_pool_print(&draft->plan->pool, "%s has %zu channel%s of %s",
                           kiln_base_name(found->path), found->channels,
                           kiln_plural(found->channels), kiln_scalar_name(found->form.scalar));
}

static void guess_as_of_old(kiln_draft *draft, kiln_array *array)
{
    const kiln_image_file found = kiln_image_find_file(draft, array);
    const kiln_pixel old = {kiln_channel_order_named("rgba"),
                            widest(kiln_image_texels(draft, array))};
    const kiln_pixel own = found.channels ? pixel_of(draft, array, &found) : old;
    const char *reason = "it holds whatever the kernel reads or writes";
    if (own.type && !kiln_pixel_equal(own, old)) {
        reason = kiln_pool_print(&draft->plan->pool, "%s; for the file's own format, set %s",
                                 found.form.is_picture ? "usual for a PNG"
                                                       : "four channels are taken unscaled",
                                 kiln_pixel_name(own).text);
        kiln_draft_second_guess(draft, KILN_KEY_PIXEL, array->name, kiln_pixel_name(own).text,
                                describe(draft, &found));
    }
    settle(draft, array, old, reason);
}

/* Rows of one channel may be rows of RGBA pixels, as release 1.0 read them and as hosts often view
 * a buffer. That is tried only where it cannot hide a fault by shrinking the range. */
static void doubt_one_channel(kiln_draft *draft, const kiln_array *array,
                              const kiln_image_file *found)
{
    const kiln_data_form *form = &found->form;
    const size_t rank = array->image.kind->rank;
    const bool is_likely =
        rank == 1 ? kiln_step_setting(draft->plan->main, KILN_KEY_GLOBAL, NULL) != NULL
                  : draft->plan->keeps_old_guesses && kiln_scalar_size(form->scalar) >= 4;
    const kiln_pixel rgba = {kiln_channel_order_named("rgba"), array->image.pixel.type};
    if (is_likely && form->rank == rank && form->lengths[rank - 1] % 4 == 0 &&
        !array->count_text.text)
        kiln_draft_second_guess(draft, KILN_KEY_PIXEL, array->name, kiln_pixel_name(rgba).text,
                                "four numbers may make a pixel");
}

/* An expectation in a type that no image has, such as NumPy's float64, leaves the type open. */
static void guess_from_file(kiln_draft *draft, kiln_array *array)
{
    const kiln_image_file found = kiln_image_find_file(draft, array);
    if (!found.channels)
        return;
    kiln_pixel pixel = pixel_of(draft, array, &found);
    if (!pixel.type && !found.is_expectation)
        pixel.type = widest(kiln_image_texels(draft, array));
    array->image.pixel.order = pixel.order;
    if (!pixel.type)
        return;
    settle(draft, array, pixel, describe(draft, &found));
    doubt_one_channel(draft, array, &found);
}

/* Its partner in a swap, else the first input with a format, else any image with one. */
static const kiln_array *find_model(const kiln_plan *plan, const kiln_array *array)
{
    const kiln_array *model = kiln_plan_partner(plan, array);
    if (model && model->image.pixel.type)
        return model;
    model = NULL;
    for (const kiln_array *other = plan->arrays; other < plan->arrays + plan->array_count; other++)
        if (other->image.pixel.type &&
            (!model || (model->use == KILN_USE_WRITE_ONLY && other->use != KILN_USE_WRITE_ONLY)))
            model = other;
    return model;
}

static void follow(kiln_draft *draft, kiln_array *array)
{
    const kiln_texels texels = kiln_image_texels(draft, array);
    const kiln_array *model = find_model(draft->plan, array);
    const kiln_pixel own = array->image.pixel;
    kiln_pixel pixel =
        model ? model->image.pixel : (kiln_pixel){kiln_channel_order_named("rgba"), widest(texels)};
    if (own.order && own.order->channels != pixel.order->channels)
        pixel.order = own.order;
    if (pixel.type->texels != texels)
        pixel.type = kiln_channel_type_for(texels, pixel.type->scalar);
    if (!pixel.type)
        pixel.type = widest(texels);
    settle(draft, array, pixel,
           model ? kiln_pool_print(&draft->plan->pool, "it follows %s", model->name)
                 : "it holds whatever the kernel reads or writes");
}

static void for_each_open(kiln_draft *draft, void (*guess)(kiln_draft *, kiln_array *))
{
    for (size_t i = 0; i < draft->plan->array_count; i++)
        if (draft->arrays[i].image.kind && !draft->arrays[i].image.pixel.type)
            guess(draft, &draft->arrays[i]);
}

void kiln_guess_pixels(kiln_draft *draft)
{
    draft->keeps_old_images = is_as_of_old(draft);
    for_each_open(draft, draft->keeps_old_images ? guess_as_of_old : guess_from_file);
    for_each_open(draft, follow);
}

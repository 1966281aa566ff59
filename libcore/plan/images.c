#include "plan/images.h"

#include "base/error.h"
#include "plan/image_calls.h"
#include "plan/image_guess.h"

#include <string.h>

enum {
    MOST_SUGGESTED = 4,
    FARTHEST = 4,
};

static bool take_kind(kiln_array *array, const kiln_step *step, const kiln_parameter *parameter,
                      kiln_error *error)
{
    const kiln_image_kind *kind = kiln_image_kind_named(parameter->type_name);
    if (!kind)
        return kiln_fail(error, KILN_UNSUPPORTED, "%s is an %s, which Kiln cannot make.",
                         parameter->name, parameter->type_name);
    if (array->declared)
        return kiln_refuse(error, "The sample's reference needs %s as a buffer.", array->name);
    if (array->image.kind && array->image.kind != kind)
        return kiln_refuse(error, "%s is an %s elsewhere, but %s takes it as an %s.", array->name,
                           array->image.kind->name, step->kernel->summary.name, kind->name);
    array->image.kind = kind;
    array->dimensions = kind->rank;
    return true;
}

static bool take_kinds(kiln_draft *draft, const kiln_step *step, kiln_error *error)
{
    for (size_t i = 0; i < step->kernel->parameter_count; i++) {
        const kiln_binding *binding = &step->bindings[i];
        if (binding->array && binding->parameter->kind == KILN_PARAMETER_IMAGE &&
            !take_kind(kiln_draft_array_of(draft, binding->array), step, binding->parameter, error))
            return false;
    }
    return true;
}

static bool read_pixel(const kiln_plan *plan, kiln_array *array, kiln_error *error)
{
    if (array->image.kind && kiln_plan_setting(plan, KILN_KEY_TYPE, array->name)) {
        (void)kiln_refuse(error, "%s is an image, so give its format: --pixel %s=ORDER,TYPE.",
                          array->name, array->name);
        kiln_blame(error, KILN_KEY_TYPE, array->name);
        return false;
    }
    const char *text = kiln_plan_setting(plan, KILN_KEY_PIXEL, array->name);
    if (!text || (array->image.kind ? kiln_pixel_parse(text, &array->image.pixel, error)
                                    : kiln_refuse(error, "%s is no image.", array->name)))
        return true;
    kiln_blame(error, KILN_KEY_PIXEL, array->name);
    return false;
}

static kiln_image_use use_of(const kiln_plan *plan, const kiln_array *array)
{
    for (const kiln_step *step = plan->steps; step < plan->steps + kiln_plan_all_steps(plan);
         step++)
        for (size_t i = 0; i < step->kernel->parameter_count; i++)
            if (step->bindings[i].array == array && !step->kernel->parameters[i].read_only &&
                !step->kernel->parameters[i].write_only)
                return KILN_IMAGE_UPDATED;
    return array->read_only ? KILN_IMAGE_READ : KILN_IMAGE_WRITTEN;
}

/* From 1, for as many channels of the same type, to FARTHEST; 0 for what would not do. */
static size_t distance(kiln_pixel wanted, kiln_pixel other)
{
    const size_t channels = wanted.order->channels;
    if (other.type->texels != wanted.type->texels)
        return 0;
    if (other.type == wanted.type && other.order->channels >= channels)
        return other.order->channels == channels ? 1 : 2;
    return other.order == wanted.order ? 3 : other.order->channels == 4 ? FARTHEST : 0;
}

static void suggest(kiln_pixel wanted, const kiln_image_support *support, kiln_error *error)
{
    size_t count = 0;
    for (size_t far = 1; far <= FARTHEST; far++)
        for (size_t o = 0; o < KILN_ORDER_COUNT; o++)
            for (size_t t = 0; t < KILN_CHANNEL_TYPE_COUNT && count < MOST_SUGGESTED; t++) {
                const kiln_pixel other = {&kiln_channel_orders[o], &kiln_channel_types[t]};
                if (support->has[o][t] && distance(wanted, other) == far)
                    kiln_error_append(error, "%s%s", count++ ? "; " : " The nearest that it has: ",
                                      kiln_pixel_name(other).text);
            }
    kiln_error_append(error, "%s", count ? "." : "");
}

static bool check_support(const kiln_plan *plan, kiln_array *array, kiln_image_query *query,
                          void *user_data, kiln_error *error)
{
    static const char *const uses[] = {"read", "written", "both read and written"};
    kiln_image_form *image = &array->image;
    const kiln_image_use use = use_of(plan, array);
    kiln_image_support support = {0};
    query(user_data, image->kind->layout, use, &support);
    memcpy(image->largest, support.largest, sizeof image->largest);
    if (support
            .has[image->pixel.order - kiln_channel_orders][image->pixel.type - kiln_channel_types])
        return true;
    kiln_error_set(error, KILN_UNSUPPORTED, "%s has no %s of %s (%s, %s) that can be %s.",
                   plan->device->name, image->kind->name, kiln_pixel_name(image->pixel).text,
                   image->pixel.order->cl_name, image->pixel.type->cl_name, uses[use]);
    suggest(image->pixel, &support, error);
    return false;
}

static bool check_depth(const kiln_image_form *image, kiln_error *error)
{
    return image->kind->is_depth == (image->pixel.order == kiln_channel_order_named("depth")) ||
           kiln_refuse(error, "The order “depth” goes with image2d_depth_t and "
                              "image2d_array_depth_t, and they with no other.");
}

static bool check_swap(const kiln_plan *plan, kiln_error *error)
{
    const kiln_array *a = plan->swap[0];
    const kiln_array *b = plan->swap[1];
    if (!a || (a->image.kind == b->image.kind && kiln_pixel_equal(a->image.pixel, b->image.pixel)))
        return true;
    (void)kiln_refuse(error, "%s is an %s of %s, and %s an %s of %s; they must be alike.", a->name,
                      a->image.kind->name, kiln_pixel_name(a->image.pixel).text, b->name,
                      b->image.kind->name, kiln_pixel_name(b->image.pixel).text);
    kiln_blame(error, KILN_KEY_SWAP, NULL);
    return false;
}

bool kiln_draft_images(kiln_draft *draft, kiln_image_query *query, void *user_data,
                       kiln_error *error)
{
    const kiln_plan *plan = draft->plan;
    for (size_t i = 0; i < kiln_plan_all_steps(plan); i++)
        if (!take_kinds(draft, &plan->steps[i], error))
            return false;
    for (size_t i = 0; i < plan->array_count; i++)
        if (!read_pixel(plan, &draft->arrays[i], error))
            return false;
    kiln_guess_pixels(draft);
    for (kiln_array *array = draft->arrays; array < draft->arrays + plan->array_count; array++) {
        if (!array->image.kind)
            continue;
        array->type = kiln_pixel_element(array->image.pixel);
        if (check_depth(&array->image, error) && kiln_image_check_calls(draft, array, error) &&
            check_support(plan, array, query, user_data, error))
            continue;
        kiln_blame(error, KILN_KEY_PIXEL, array->name);
        return false;
    }
    return check_swap(plan, error);
}

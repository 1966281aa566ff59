#include "plan/image_extent.h"

#include "base/size.h"
#include "plan/arrays.h"
#include "plan/image_size.h"

#include <string.h>

typedef struct {
    const kiln_array *array;
    size_t sides[3];
} shaped;

static bool load(kiln_draft *draft, kiln_array *array, kiln_error *error)
{
    const kiln_given count = array->count_text;
    if (count.text && !kiln_draft_shape(draft, count.step, count.text, (size_t[3]){0}, error)) {
        kiln_blame(error, KILN_KEY_COUNT, array->name);
        return false;
    }
    return kiln_draft_load(draft, array, KILN_KEY_ARG, error) &&
           kiln_draft_load(draft, array, KILN_KEY_EXPECT, error);
}

static void keep_larger(const kiln_draft *draft, const kiln_array *array, shaped *largest)
{
    shaped found = {.array = array};
    if (kiln_image_given_sides(draft, array, found.sides) &&
        kiln_shape_volume(found.sides) > kiln_shape_volume(largest->sides))
        *largest = found;
}

static bool follows_size(const kiln_draft *draft, const kiln_array *array)
{
    const char *count = array->count_text.text;
    return count ? kiln_formula_mentions(count, "n")
                 : draft->size_of_inputs &&
                       kiln_parcels_named(&draft->plan->experiment->parcels, array->value.text);
}

/* Beside another size an input is rather a table, or is to be scaled. But a range may be rounded
 * up, or give each work-item several pixels. */
static bool leads(const kiln_draft *draft, const shaped *input)
{
    const kiln_plan *plan = draft->plan;
    const bool is_from_range = plan->size_origin == KILN_SIZE_INFERRED &&
                               kiln_step_setting(plan->main, KILN_KEY_GLOBAL, NULL);
    if (!input->array)
        return false;
    if (is_from_range)
        return plan->extent[0] < 2 * input->sides[0] && plan->extent[1] < 2 * input->sides[1];
    return plan->n == input->sides[0] || follows_size(draft, input->array);
}

static void cover(kiln_draft *draft, const shaped *image)
{
    memcpy(draft->plan->extent, image->sides, image->array->dimensions * sizeof(size_t));
    draft->image_shape = kiln_image_shape_text(draft, image->array, image->sides);
}

/* Most kernels have a work-item for each pixel that they write, and some for each that they read.
 */
static void cover_output(kiln_draft *draft, const shaped *output, const shaped *input)
{
    cover(draft, output);
    if (input->array && memcmp(input->sides, output->sides, sizeof input->sides) != 0 &&
        !kiln_step_setting(draft->plan->main, KILN_KEY_GLOBAL, NULL))
        kiln_draft_second_guess(draft, KILN_KEY_GLOBAL, NULL, kiln_format_sizes(input->sides).text,
                                "one work-item for each pixel of the input");
}

bool kiln_draft_image_extent(kiln_draft *draft, kiln_error *error)
{
    kiln_plan *plan = draft->plan;
    const size_t dimensions = plan->main->dimensions;
    shaped input = {0};
    shaped output = {0};
    for (kiln_array *array = draft->arrays; array < draft->arrays + plan->array_count; array++) {
        if (!array->image.kind || draft->keeps_old_images || dimensions == 1 ||
            array->dimensions < dimensions)
            continue;
        if (!load(draft, array, error))
            return false;
        keep_larger(draft, array, array->use == KILN_USE_WRITE_ONLY ? &output : &input);
    }
    if (output.array)
        cover_output(draft, &output, &input);
    else if (leads(draft, &input))
        cover(draft, &input);
    return true;
}

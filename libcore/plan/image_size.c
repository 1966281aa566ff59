#include "plan/image_size.h"

#include "base/error.h"
#include "base/size.h"
#include "plan/guess.h"

#include <string.h>

static bool count_sides(const kiln_draft *draft, const kiln_array *array, size_t sides[3])
{
    return array->count_text.text &&
           kiln_draft_shape(draft, array->count_text.step, array->count_text.text, sides, NULL) &&
           kiln_shape_rank(sides) == array->image.kind->rank;
}

bool kiln_image_given_sides(const kiln_draft *draft, const kiln_array *array, size_t sides[3])
{
    if (!count_sides(draft, array, sides))
        memcpy(sides, array->image.size, sizeof array->image.size);
    return sides[0] != 0;
}

const char *kiln_image_shape_text(const kiln_draft *draft, const kiln_array *array,
                                  const size_t sides[3])
{
    return count_sides(draft, array, (size_t[3]){0})
               ? array->count_text.text
               : kiln_pool_string(&draft->plan->pool, kiln_format_sizes(sides).text);
}

/* The kernel walks such a side itself, so it is as another image's, or else short. */
static size_t side_beyond_range(const kiln_draft *draft, const kiln_array *array, size_t d)
{
    const kiln_plan *plan = draft->plan;
    size_t sides[3];
    for (size_t i = 0; d == 2 && i < plan->array_count; i++)
        if (plan->arrays[i].image.kind && kiln_image_given_sides(draft, &plan->arrays[i], sides) &&
            sides[d])
            return sides[d];
    return kiln_size_min(plan->extent[d] + array->count_text.step->range.offset[d],
                         d == 1 ? 128 : 4);
}

static void cover_extent(const kiln_draft *draft, const kiln_array *array, size_t sides[3])
{
    const kiln_step *step = array->count_text.step;
    const kiln_image_form *image = &array->image;
    for (size_t d = 0; d < image->kind->rank; d++)
        sides[d] = d < step->dimensions ? draft->plan->extent[d] + step->range.offset[d]
                                        : side_beyond_range(draft, array, d);
    /* A long range may well wrap around rows, but it would overrun an output of one row. */
    if (array->read_only || image->kind->rank > step->dimensions)
        sides[0] = kiln_size_min(sides[0], image->largest[0]);
}

/* An output has the sides of the first input of its rank that the range does not pass. */
static const kiln_array *follow_input(const kiln_draft *draft, const kiln_array *array,
                                      size_t sides[3])
{
    const kiln_plan *plan = draft->plan;
    if (draft->keeps_old_images || array->use != KILN_USE_WRITE_ONLY)
        return NULL;
    for (const kiln_array *input = plan->arrays; input < plan->arrays + plan->array_count;
         input++) {
        size_t own[3];
        bool suits = input->image.kind && input->use != KILN_USE_WRITE_ONLY &&
                     !input->count_guessed && input->dimensions == array->dimensions &&
                     kiln_image_given_sides(draft, input, own);
        const bool is_covered = array->dimensions == array->count_text.step->dimensions;
        for (size_t d = 0; suits && d < array->count_text.step->dimensions; d++)
            suits = is_covered && array->dimensions > 1 ? own[d] == sides[d] : own[d] >= sides[d];
        if (suits) {
            memcpy(sides, own, sizeof own);
            return input;
        }
    }
    return NULL;
}

static void guess(kiln_draft *draft, kiln_array *array, size_t sides[3])
{
    cover_extent(draft, array, sides);
    const kiln_array *model = follow_input(draft, array, sides);
    array->shape = (kiln_given){model ? kiln_image_shape_text(draft, model, sides)
                                      : kiln_guess_shape(draft, array->dimensions),
                                array->count_text.step};
    array->count = kiln_shape_volume(sides);
    array->count_guessed = true;
    kiln_draft_guess(draft, KILN_KEY_COUNT, array->name, kiln_format_sizes(sides).text,
                     model ? kiln_pool_print(&draft->plan->pool, "it follows %s", model->name)
                           : "as the size");
}

/* From a count that came without sides. */
static void infer(const kiln_draft *draft, const kiln_array *array, size_t sides[3])
{
    const kiln_plan *plan = draft->plan;
    const kiln_array *partner = kiln_plan_partner(plan, array);
    const size_t rank = array->image.kind->rank;
    if (partner && kiln_image_given_sides(draft, partner, sides))
        return;
    sides[0] = array->columns ? array->columns : plan->extent[0];
    sides[1] = rank == 3 ? plan->extent[1] : 0;
    sides[rank - 1] =
        rank == 1 ? array->count : array->count / sides[0] / (rank == 3 ? sides[1] : 1);
}

static bool check_sides(const kiln_array *array, const size_t sides[3], kiln_error *error)
{
    const kiln_image_form *image = &array->image;
    if (kiln_shape_volume(sides) != array->count || kiln_shape_rank(sides) != image->kind->rank ||
        (image->kind->rank == 1 && array->columns))
        return kiln_refuse(error, "An %s needs %s.", image->kind->name, image->kind->sides);
    if (image->size[0] && memcmp(image->size, sides, sizeof image->size) != 0)
        return kiln_refuse(error, "This is %s, but the data of %s are %s pixels.",
                           kiln_image_format_size(sides).text, array->name,
                           kiln_image_format_size(image->size).text);
    for (size_t d = 0; d < image->kind->rank; d++)
        if (sides[d] > image->largest[d])
            return kiln_refuse(error, "The image %s is %s, and this device allows %s for an %s.",
                               array->name, kiln_image_format_size(sides).text,
                               kiln_image_format_size(image->largest).text, image->kind->name);
    return true;
}

static bool check_partner(const kiln_plan *plan, const kiln_array *array, kiln_error *error)
{
    const kiln_array *other = kiln_plan_partner(plan, array);
    if (!other || other > array ||
        memcmp(array->image.size, other->image.size, sizeof array->image.size) == 0)
        return true;
    return kiln_refuse(error, "%s is %s and %s is %s; to be swapped, they must be alike.",
                       array->name, kiln_image_format_size(array->image.size).text, other->name,
                       kiln_image_format_size(other->image.size).text);
}

bool kiln_draft_image_size(kiln_draft *draft, kiln_array *array, kiln_error *error)
{
    size_t sides[3] = {0};
    if (array->count == 0)
        guess(draft, array, sides);
    else if (!kiln_image_given_sides(draft, array, sides))
        infer(draft, array, sides);
    const bool ok = check_sides(array, sides, error);
    memcpy(array->image.size, sides, sizeof sides);
    array->columns = sides[1] ? sides[0] : 0;
    if (ok && check_partner(draft->plan, array, error))
        return true;
    kiln_blame(error, KILN_KEY_COUNT, array->name);
    return false;
}

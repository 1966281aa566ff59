#include "plan/image_data.h"

#include "base/error.h"
#include "base/size.h"
#include "model/colours.h"

#include <math.h>
#include <string.h>

/* A 1-D image often holds a matrix, as a buffer would. */
static void flatten(kiln_data_form *form)
{
    const size_t last = form->lengths[form->rank - 1];
    const size_t kept = form->rank > 1 && last <= 4;
    for (size_t axis = 1; axis + kept < form->rank; axis++)
        form->lengths[0] = kiln_size_times(form->lengths[0], form->lengths[axis]);
    form->lengths[1] = last;
    form->rank = 1 + kept;
}

const char *kiln_image_typed_file(const kiln_draft *draft, const kiln_array *array,
                                  const char *text, kiln_data_form *form)
{
    const char *path = kiln_draft_typed_file(draft, text, form);
    if (!path || !form->rank)
        return NULL;
    if (array->image.kind->rank == 1 && !form->is_picture)
        flatten(form);
    return path;
}

/* A last axis of channels may be left out, or be merged into the rows. `size` stays empty where the
 * file is a mere list. */
static bool find_size(const kiln_image_form *image, kiln_data_form form, size_t channels,
                      size_t size[3], kiln_error *error)
{
    const size_t rank = image->kind->rank;
    size_t *last = &form.lengths[form.rank - 1];
    if (form.rank > rank && *last != channels)
        return kiln_refuse(error,
                           "This has %zu axes, so for an %s its last one holds the channels. But "
                           "it has %zu, and a pixel of %s takes %zu number%s.",
                           form.rank, image->kind->name, *last, kiln_pixel_name(image->pixel).text,
                           channels, kiln_plural(channels));
    if (form.rank == rank && *last % channels != 0)
        return kiln_refuse(error, "Its rows have %zu number%s, and a pixel of %s takes %zu.", *last,
                           kiln_plural(*last), kiln_pixel_name(image->pixel).text, channels);
    if (form.rank > rank || (*last == channels && channels > 1))
        form.rank--;
    else
        *last /= channels;
    for (size_t d = 0; form.rank == rank && d < rank; d++)
        size[d] = form.lengths[rank - 1 - d];
    return true;
}

static bool refuse_size(const kiln_array *array, const size_t size[3], kiln_error *error)
{
    (void)kiln_refuse(error, "This is %s pixels of %s, but %s is %s.",
                      kiln_image_format_size(size).text, kiln_pixel_name(array->image.pixel).text,
                      array->name, kiln_image_format_size(array->image.size).text);
    if (array->count_guessed)
        kiln_error_append(error, " That was a guess: set --count %s=%s, or another --pixel.",
                          array->name, kiln_format_sizes(size).text);
    return false;
}

static bool adopt_size(kiln_array *array, const kiln_data_form *form, size_t channels,
                       kiln_error *error)
{
    size_t *known = array->image.size;
    size_t size[3] = {0};
    if (!find_size(&array->image, *form, channels, size, error))
        return false;
    if (!size[0])
        return true;
    if (known[0] && memcmp(known, size, sizeof size) != 0)
        return refuse_size(array, size, error);
    memcpy(known, size, sizeof size);
    return true;
}

/* Pictures hold colours, and so do real numbers for an image of levels. */
static bool read_file(kiln_draft *draft, kiln_array *array, const kiln_scope *scope,
                      const char *text, const kiln_data_form *form, kiln_contents *contents,
                      kiln_error *error)
{
    const kiln_pixel pixel = array->image.pixel;
    const bool scales =
        kiln_pixel_is_normalised(pixel) && (form->is_picture || kiln_scalar_is_real(form->scalar));
    const kiln_type type = scales ? kiln_pixel_colour(pixel) : array->type;
    kiln_data *data = &contents->data;
    if (scales && pixel.order->is_srgb && !form->is_picture)
        return kiln_refuse(error, "Real numbers for an sRGB image could be linear or encoded. Give "
                                  "the stored levels in an integer type.");
    if ((!form->is_picture && !adopt_size(array, form, type.components, error)) ||
        !kiln_draft_contents(draft, array->name, type, scope, text, contents, error))
        return false;
    if (form->is_picture)
        kiln_colours_reorder(pixel, false, data->pages, data->count);
    else if (array->image.size[0])
        data->columns = array->image.size[0];
    contents->scalar = array->type.scalar;
    return !scales || kiln_colours_store(pixel, text + 1, data, error);
}

/* Fractions, given in place of levels, make an image on which any kernel is right to a level. */
static void note_if_dark(kiln_draft *draft, const kiln_array *array)
{
    double indices[KILN_FORMULA_BLOCK];
    double levels[KILN_FORMULA_BLOCK];
    const size_t last = kiln_array_components(array) - 1;
    for (size_t k = 0; k < KILN_FORMULA_BLOCK; k++)
        indices[k] = floor((double)last * (double)k / (KILN_FORMULA_BLOCK - 1));
    kiln_contents_gather(&array->before, indices, KILN_FORMULA_BLOCK, levels);
    double brightest = 0;
    for (size_t k = 0; k < KILN_FORMULA_BLOCK; k++)
        brightest = fmax(brightest, fabs(levels[k]));
    if (brightest == 1)
        kiln_draft_note(draft,
                        kiln_pool_print(&draft->plan->pool,
                                        "%s is all but black, which proves little: its "
                                        "numbers are levels, up to %.0f, and none passes 1.",
                                        array->name, kiln_scalar_highest(array->type.scalar)));
}

/* Levels are rounded to the nearest, as write_imagef() rounds them. */
static bool read_untyped(kiln_draft *draft, kiln_array *array, const kiln_scope *scope,
                         const char *text, kiln_contents *contents, kiln_error *error)
{
    const bool has_levels = kiln_pixel_is_normalised(array->image.pixel);
    if (!kiln_draft_contents(draft, array->name, array->type, scope, text, contents, error)) {
        if (has_levels)
            kiln_error_append(error, " An image of %s holds whole levels, not fractions.",
                              kiln_pixel_name(array->image.pixel).text);
        return false;
    }
    if (has_levels && contents->kind == KILN_CONTENTS_FORMULA &&
        !kiln_draft_contents(draft, array->name, array->type, scope,
                             kiln_pool_print(&draft->plan->pool, "floor((%s)+0.5)", text), contents,
                             error))
        return false;
    if (has_levels && contents == &array->before && !kiln_contents_sets_count(text))
        note_if_dark(draft, array);
    return true;
}

bool kiln_draft_image_contents(kiln_draft *draft, kiln_array *array, const kiln_scope *scope,
                               const char *text, kiln_contents *contents, kiln_error *error)
{
    kiln_data_form form;
    const bool ok = kiln_image_typed_file(draft, array, text, &form)
                        ? read_file(draft, array, scope, text, &form, contents, error)
                        : read_untyped(draft, array, scope, text, contents, error);
    if (array->image.kind->rank == 1)
        contents->data.columns = 0;
    return ok;
}

const char *kiln_guess_levels(kiln_pool *pool, const kiln_array *array)
{
    const double highest = kiln_scalar_highest(array->type.scalar);
    return kiln_pool_print(pool, "random(%.0f,%.0f)",
                           fmax(kiln_scalar_lowest(array->type.scalar), -highest), highest);
}

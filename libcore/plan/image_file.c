#include "plan/image_file.h"

#include "base/size.h"
#include "plan/image_data.h"

#include <string.h>

static kiln_lookup look_up_size(void *plan, const char *name, double *value, kiln_error *error)
{
    (void)error;
    *value = (double)kiln_experiment_size(((kiln_plan *)plan)->experiment, KILN_KEY_SIZE, 0);
    return *value > 0 && strcmp(name, "n") == 0 ? KILN_NAME_FOUND : KILN_NAME_UNKNOWN;
}

/* 0 where that is not known this early. */
static size_t pixels_in(const kiln_draft *draft, const char *count)
{
    size_t shape[3];
    const kiln_scope scope = {.number = look_up_size, .user_data = draft->plan};
    return count && kiln_scope_sizes(scope, count, 1, 3, shape, NULL) ? kiln_shape_volume(shape)
                                                                      : 0;
}

static size_t count_channels(const kiln_draft *draft, const kiln_array *array,
                             const kiln_data_form *form)
{
    const size_t rank = array->image.kind->rank;
    const size_t last = form->lengths[form->rank - 1];
    if (form->is_picture)
        return form->rank > 2 ? 4 : 1;
    if (form->rank > rank)
        return last <= 4 ? last : 1;
    size_t numbers = 1;
    for (size_t axis = 0; axis < form->rank; axis++)
        numbers = kiln_size_times(numbers, form->lengths[axis]);
    const char *count = array->count_text.text;
    const size_t pixels = pixels_in(draft, count);
    if (pixels && numbers % pixels == 0 && numbers / pixels <= 4)
        return numbers / pixels;
    const bool lists_pixels =
        form->rank == 2 && last == 4 && (count || form->lengths[0] == pixels_in(draft, "n*n"));
    return lists_pixels ? 4 : form->rank == rank;
}

kiln_image_file kiln_image_find_file(const kiln_draft *draft, const kiln_array *array)
{
    const char *texts[] = {array->value.text,
                           kiln_plan_setting(draft->plan, KILN_KEY_EXPECT, array->name)};
    for (size_t i = 0; array->image.kind && i < 2; i++) {
        kiln_image_file found = {.is_expectation = i == 1};
        if ((found.path = kiln_image_typed_file(draft, array, texts[i], &found.form)) &&
            (found.channels = count_channels(draft, array, &found.form)))
            return found;
    }
    return (kiln_image_file){0};
}

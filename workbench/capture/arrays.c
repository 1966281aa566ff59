/* A shot's buffers and images as typed files. */
#include "workbench/capture/launch.h"

#include "base/error.h"
#include "base/size.h"
#include "model/experiment.h"
#include "model/pixel.h"
#include "model/result.h"
#include "workbench/data/npy_header.h"
#include "workbench/policy/guesses.h"

/* What one setting holds of a shot's array. */
typedef struct {
    const char *name;
    size_t array;
    size_t offset;
    kiln_type type;
    kiln_npy_shape shape; /* of its elements */
    bool is_writable;
} portion;

static GString *header_for(const kiln_saved_launch *self, const portion *what)
{
    kiln_npy_shape shape = what->shape;
    const char *records = kiln_launch_record_type(self, what->name);
    if (what->type.opaque)
        return records ? kiln_npy_header_format(records, &shape) : g_string_new(NULL);
    if (what->type.components > 1)
        shape.lengths[shape.rank++] = what->type.components;
    return kiln_npy_header_format(kiln_npy_dtype_name(what->type.scalar).text, &shape);
}

static bool write_file(const kiln_saved_launch *self, const portion *what, kiln_shot_moment moment,
                       kiln_error *error)
{
    g_autoptr(GString) header = header_for(self, what);
    g_autofree char *value =
        g_strdup_printf("@%s%s.%s", what->name, moment == KILN_AFTER_LAUNCH ? "-after" : "",
                        header->len ? "npy" : "bin");
    g_autofree char *path = g_build_filename(self->folder, value + 1, NULL);
    const kiln_blob_part part = {{self->number, what->array, moment}, what->offset,
                                 kiln_npy_count(&what->shape),        kiln_type_size(what->type),
                                 kiln_type_dense_size(what->type),    header};
    return kiln_shots_write(self->recording->shots, part, path, error) &&
           kiln_experiment_put(self->experiment,
                               moment == KILN_AFTER_LAUNCH ? KILN_KEY_EXPECT : KILN_KEY_ARG,
                               what->name, value, error);
}

static bool write_files(const kiln_saved_launch *self, const portion *what, kiln_error *error)
{
    if (!write_file(self, what, KILN_BEFORE_LAUNCH, error))
        return false;
    if (!what->is_writable || !kiln_shot_has_outputs(self->shot))
        return true;
    return kiln_shots_array_changed(self->recording->shots, self->number, what->array)
               ? write_file(self, what, KILN_AFTER_LAUNCH, error)
               : kiln_experiment_put(
                     self->experiment, KILN_KEY_EXPECT, what->name,
                     kiln_experiment_text(self->experiment, KILN_KEY_ARG, what->name), error);
}

static bool is_writable(const kiln_saved_launch *self, size_t index)
{
    const kiln_parameter_facts *facts =
        kiln_result_parameter(self->inspection, kiln_launch_parameter(self, index)->name);
    return !facts || !facts->is_read_only;
}

static bool shares_array(const kiln_saved_launch *self, size_t one, size_t other)
{
    const kiln_shot_argument *arguments = self->shot->arguments;
    return arguments[other].kind == KILN_GIVEN_MEMORY &&
           arguments[other].array == arguments[one].array &&
           kiln_launch_parameter(self, other)->kind != KILN_PARAMETER_VALUE;
}

/* The first parameter that is passed the whole array, if all those that share it can be bound to
 * that. */
static size_t find_owner(const kiln_saved_launch *self, size_t index)
{
    const kiln_argument *parameter = kiln_launch_parameter(self, index);
    const kiln_shot_argument *arguments = self->shot->arguments;
    size_t owner = SIZE_MAX;
    for (size_t i = self->shot->argument_count; i-- > 0;) {
        if (!shares_array(self, index, i))
            continue;
        if (!g_str_equal(kiln_launch_parameter(self, i)->type, parameter->type) &&
            parameter->kind != KILN_PARAMETER_IMAGE)
            return SIZE_MAX;
        if (arguments[i].offset % kiln_type_size(kiln_argument_type(parameter)) != 0)
            return SIZE_MAX;
        owner = arguments[i].offset == 0 ? i : owner;
    }
    return owner;
}

static bool describe_image(const kiln_saved_launch *self, portion *what, kiln_error *error)
{
    const kiln_shot_array *image = &self->shot->arrays[what->array];
    const kiln_pixel pixel = kiln_pixel_of_codes(image->channel_order, image->channel_type);
    if (!pixel.type ||
        kiln_type_size(what->type = kiln_pixel_element(pixel)) * kiln_shape_volume(image->sides) !=
            image->size)
        return kiln_refuse(error, "The image %s has a format that Kiln does not know (0x%X, 0x%X).",
                           what->name, image->channel_order, image->channel_type);
    what->shape.rank = kiln_shape_rank(image->sides);
    for (size_t d = 0; d < what->shape.rank; d++)
        what->shape.lengths[d] = image->sides[what->shape.rank - 1 - d];
    return kiln_experiment_put(self->experiment, KILN_KEY_PIXEL, what->name,
                               kiln_pixel_name(pixel).text, error);
}

/* Bytes that the kernel casts get that type, so that another device's rounding is allowed for. */
static bool describe_buffer(const kiln_saved_launch *self, const kiln_argument *parameter,
                            size_t bytes, portion *what, kiln_error *error)
{
    const kiln_guess *cast = kiln_guess_for(self->inspection, KILN_KEY_TYPE, parameter);
    const size_t *range = self->shot->global;
    const size_t count = bytes / kiln_type_size(what->type = kiln_argument_type(parameter));
    what->shape = range[1] > 1 && range[0] > 1 && count == range[0] * range[1]
                      ? (kiln_npy_shape){2, {range[1], range[0]}}
                      : (kiln_npy_shape){1, {count}};
    if (count == 0)
        return kiln_refuse(error, "The buffer %s has %zu bytes, which is less than one %s.",
                           what->name, bytes, parameter->type);
    return !cast ||
           kiln_experiment_put(self->experiment, KILN_KEY_TYPE, what->name, cast->value, error);
}

static bool bind(const kiln_saved_launch *self, size_t index, size_t owner, kiln_error *error)
{
    const kiln_argument *parameter = kiln_launch_parameter(self, index);
    const size_t offset =
        self->shot->arguments[index].offset / kiln_type_size(kiln_argument_type(parameter));
    g_autofree char *value = g_strdup_printf(offset ? "%s+%zu" : "%s%.0zu",
                                             kiln_launch_parameter(self, owner)->name, offset);
    return kiln_experiment_put(self->experiment, KILN_KEY_BIND, parameter->name, value, error);
}

bool kiln_launch_set_memory(kiln_saved_launch *self, size_t index, kiln_error *error)
{
    const kiln_argument *parameter = kiln_launch_parameter(self, index);
    const kiln_shot_argument *given = &self->shot->arguments[index];
    const size_t owner = find_owner(self, index);
    if (owner != SIZE_MAX && owner != index)
        return bind(self, index, owner, error);
    /* Without an owner each gets a copy, and the replay shows whether that matters. */
    portion what = {parameter->name, given->array, owner == index ? 0 : given->offset,
                    .is_writable = is_writable(self, index)};
    if (owner == SIZE_MAX && what.is_writable)
        self->parted = parameter->name;
    for (size_t i = 0; owner == index && i < self->shot->argument_count; i++)
        what.is_writable |= shares_array(self, index, i) && is_writable(self, i);
    return (parameter->kind == KILN_PARAMETER_IMAGE
                ? describe_image(self, &what, error)
                : describe_buffer(self, parameter,
                                  owner == index ? self->shot->arrays[given->array].size
                                                 : given->length,
                                  &what, error)) &&
           write_files(self, &what, error);
}

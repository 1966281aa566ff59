/* A shot's arguments as settings, by what the kernel declares. */
#include "workbench/capture/launch.h"

#include "base/error.h"
#include "model/experiment.h"
#include "model/result.h"
#include "model/value.h"
#include "workbench/data/npy_header.h"
#include "workbench/policy/guesses.h"

#include <math.h>

const kiln_argument *kiln_launch_parameter(const kiln_saved_launch *self, size_t index)
{
    const kiln_result *result = self->inspection;
    for (const kiln_argument *each = result->arguments;
         each < result->arguments + result->argument_count; each++)
        if (!kiln_argument_is_field(each) && index-- == 0)
            return each;
    return NULL;
}

kiln_type kiln_argument_type(const kiln_argument *argument)
{
    kiln_type type;
    return kiln_type_parse(argument->type, &type)
               ? type
               : (kiln_type){KILN_UCHAR, MAX(argument->components, 1), .opaque = true};
}

const char *kiln_launch_record_type(const kiln_saved_launch *self, const char *name)
{
    const kiln_extras *extras = kiln_result_extras(self->inspection);
    for (size_t i = 0; i < extras->record_type_count; i++)
        if (g_str_equal(extras->record_types[i].name, name))
            return extras->record_types[i].dtype;
    return NULL;
}

/* Without a `dtype` it holds raw bytes. */
static bool set_file(const kiln_saved_launch *self, const char *name, const char *dtype,
                     size_t count, const void *bytes, size_t size, kiln_error *error)
{
    g_autoptr(GString) file =
        dtype ? kiln_npy_header_format(dtype, &(kiln_npy_shape){1, {count}}) : g_string_new(NULL);
    g_autofree char *value = g_strdup_printf("@%s.%s", name, dtype ? "npy" : "bin");
    g_autofree char *path = g_build_filename(self->folder, value + 1, NULL);
    g_string_append_len(file, bytes, (gssize)size);
    return kiln_file_replace(path, file->str, file->len, error) &&
           kiln_experiment_put(self->experiment, KILN_KEY_ARG, name, value, error);
}

static bool set_value(const kiln_saved_launch *self, const kiln_argument *parameter,
                      const kiln_shot_argument *given, kiln_error *error)
{
    const kiln_type type = kiln_argument_type(parameter);
    if (given->size < kiln_type_dense_size(type) ||
        given->value_at + given->size > KILN_SHOT_VALUE_BYTES)
        return kiln_refuse(error, "The program gave %s %zu bytes, and it takes %zu.",
                           parameter->name, given->size, kiln_type_size(type));
    g_autofree void *bytes =
        g_memdup2(self->shot->values + given->value_at, given->size); /* to align them */
    if (type.opaque)
        return set_file(self, parameter->name, kiln_launch_record_type(self, parameter->name), 1,
                        bytes, kiln_type_size(type), error);
    for (size_t i = 0; i < type.components; i++) /* as text, a NaN would lose its bits */
        if (isnan(kiln_value_number(kiln_value_load(type.scalar, bytes, i))))
            return set_file(self, parameter->name, kiln_npy_dtype_name(type.scalar).text,
                            type.components, bytes, kiln_type_dense_size(type), error);
    g_autoptr(GString) text = g_string_new(type.components > 1 ? "[" : "");
    for (size_t i = 0; i < type.components; i++)
        g_string_append_printf(text, i ? ",%s" : "%s",
                               kiln_value_format(kiln_value_load(type.scalar, bytes, i)).text);
    g_string_append(text, type.components > 1 ? "]" : "");
    return kiln_experiment_put(self->experiment, KILN_KEY_ARG, parameter->name, text->str, error);
}

static bool is_null(const kiln_shot *shot, const kiln_shot_argument *given)
{
    return given->kind == KILN_GIVEN_SIZE ||
           (given->kind == KILN_GIVEN_VALUE && given->size == sizeof(void *) &&
            memcmp(shot->values + given->value_at, &(void *){NULL}, sizeof(void *)) == 0);
}

static void set_local(const kiln_saved_launch *self, const kiln_argument *parameter, size_t bytes)
{
    const size_t element = kiln_type_size(kiln_argument_type(parameter));
    g_autofree char *setting = g_strconcat("type.", parameter->name, NULL);
    const kiln_guess *type = kiln_result_guess(self->inspection, setting);
    if (type)
        kiln_experiment_set(self->experiment, setting, type->value, NULL);
    kiln_experiment_put_size(self->experiment, KILN_KEY_COUNT, parameter->name,
                             (bytes + element - 1) / element);
}

static bool set_argument(kiln_saved_launch *self, size_t index, kiln_error *error)
{
    const kiln_argument *parameter = kiln_launch_parameter(self, index);
    const kiln_shot_argument *given = &self->shot->arguments[index];
    if (parameter->kind == KILN_PARAMETER_VALUE)
        return set_value(self, parameter, given, error);
    if (parameter->kind == KILN_PARAMETER_LOCAL) {
        set_local(self, parameter, given->size);
        return true;
    }
    if (given->kind == KILN_GIVEN_SAMPLER)
        return kiln_experiment_put(self->experiment, KILN_KEY_ARG, parameter->name,
                                   kiln_sampling_format(given->sampling).text, error);
    if (given->kind == KILN_GIVEN_MEMORY)
        return kiln_launch_set_memory(self, index, error);
    if (is_null(self->shot, given))
        return kiln_experiment_put(self->experiment, KILN_KEY_ARG, parameter->name, "null", error);
    return kiln_refuse(error,
                       "Its argument %s was made by an extension, such as one that shares memory "
                       "with OpenGL or a video decoder.",
                       parameter->name);
}

bool kiln_launch_set_arguments(kiln_saved_launch *self, kiln_error *error)
{
    for (size_t i = 0; i < self->shot->argument_count; i++)
        if (!set_argument(self, i, error))
            return false;
    return true;
}

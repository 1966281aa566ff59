#include "workbench/policy/guesses.h"

#include "model/contents.h"

const kiln_guess *kiln_guess_for(const kiln_result *result, kiln_key key,
                                 const kiln_argument *argument)
{
    g_autofree char *setting = g_strconcat(kiln_key_describe(key)->word, ".", argument->name, NULL);
    return kiln_result_guess(result, setting);
}

bool kiln_argument_is_buffer(const kiln_argument *argument)
{
    return argument->kind == KILN_PARAMETER_GLOBAL || argument->kind == KILN_PARAMETER_CONSTANT;
}

bool kiln_argument_is_real(const kiln_argument *argument)
{
    kiln_type type;
    return kiln_type_parse(argument->type, &type) && kiln_scalar_is_real(type.scalar);
}

bool kiln_argument_is_guessed_size(const kiln_result *result, const kiln_argument *argument)
{
    return argument->kind == KILN_PARAMETER_VALUE && argument->components == 1 &&
           g_strcmp0(argument->value, "n") == 0 && kiln_guess_for(result, KILN_KEY_ARG, argument);
}

bool kiln_count_is_fixed(const kiln_experiment *experiment, const kiln_result *result,
                         const kiln_argument *argument)
{
    const char *count = kiln_experiment_text(experiment, KILN_KEY_COUNT, argument->name);
    if (argument->count == 0 || argument->kind == KILN_PARAMETER_LOCAL ||
        kiln_guess_for(result, KILN_KEY_COUNT, argument))
        return false;
    for (size_t i = 0; i < result->argument_count; i++)
        if (kiln_is_field_of(result->arguments[i].name, argument->name) &&
            kiln_count_is_fixed(experiment, result, &result->arguments[i]))
            return true;
    return (count && kiln_formula_is_constant(count)) ||
           kiln_contents_sets_count(argument->value) ||
           kiln_contents_sets_count(
               kiln_experiment_text(experiment, KILN_KEY_EXPECT, argument->name));
}

void kiln_experiment_keep_types(kiln_experiment *experiment, const kiln_result *result)
{
    for (size_t i = 0; i < result->argument_count; i++) {
        const kiln_guess *guess = kiln_guess_for(result, KILN_KEY_TYPE, &result->arguments[i]);
        if (guess)
            kiln_experiment_set(experiment, guess->setting, guess->value, NULL);
    }
}

void kiln_experiment_put_size(kiln_experiment *experiment, kiln_key key, const char *name,
                              size_t size)
{
    kiln_experiment_put_shape(experiment, key, name, (size_t[3]){size});
}

void kiln_experiment_put_shape(kiln_experiment *experiment, kiln_key key, const char *name,
                               const size_t shape[3])
{
    kiln_experiment_put(experiment, key, name, kiln_format_sizes(shape).text, NULL);
}

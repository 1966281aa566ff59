#include "model/bind.h"

#include "base/formula.h"

#include <string.h>

kiln_bind kiln_bind_parse(const char *text)
{
    const char *plus = strchr(text, '+');
    size_t length = plus ? (size_t)(plus - text) : strlen(text);
    while (length > 0 && kiln_is_space(text[length - 1]))
        length--;
    return (kiln_bind){length, plus ? kiln_skip_spaces(plus + 1) : NULL};
}

static bool binds(const kiln_setting *setting, const char *array)
{
    return setting->key == KILN_KEY_BIND &&
           kiln_bind_parse(setting->value).name_length == strlen(array) &&
           strncmp(setting->value, array, strlen(array)) == 0;
}

bool kiln_formula_reaches(const kiln_experiment *experiment, const char *formula, const char *array)
{
    for (size_t i = 0; i < experiment->setting_count; i++)
        if (binds(&experiment->settings[i], array) &&
            kiln_formula_mentions(formula, experiment->settings[i].name))
            return true;
    for (size_t i = 0; i < experiment->step_count; i++)
        if (kiln_formula_reaches(experiment->steps[i], formula, array))
            return true;
    return kiln_formula_mentions(formula, array);
}

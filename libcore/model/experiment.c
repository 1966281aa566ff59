#include "model/experiment.h"

#include "base/bounds.h"
#include "base/error.h"
#include "model/build_options.h"
#include "model/callee.h"
#include "model/contents.h"

#include <stdlib.h>
#include <string.h>

kiln_experiment *kiln_experiment_new(void)
{
    return calloc(1, sizeof(kiln_experiment));
}

static void release(kiln_experiment *experiment)
{
    for (size_t i = 0; i < experiment->setting_count; i++) {
        free(experiment->settings[i].name);
        free(experiment->settings[i].value);
    }
    for (size_t i = 0; i < experiment->step_count; i++)
        release(experiment->steps[i]);
    kiln_parcels_clear(&experiment->parcels);
    free(experiment->settings);
    free(experiment->steps);
    free(experiment->step_name);
    free(experiment->folder);
    free(experiment);
}

void kiln_experiment_free(kiln_experiment *experiment)
{
    if (experiment && !experiment->step_name)
        release(experiment);
}

bool kiln_experiment_set_folder(kiln_experiment *experiment, const char *folder)
{
    char *own = folder ? strdup(folder) : NULL;
    if (folder && !own)
        return false;
    free(experiment->folder);
    experiment->folder = own;
    return true;
}

bool kiln_experiment_overlay(kiln_experiment *experiment, const kiln_experiment *other,
                             kiln_error *error)
{
    for (size_t i = 0; i < other->setting_count; i++) {
        const kiln_setting *setting = &other->settings[i];
        if (!kiln_experiment_put(experiment, setting->key, setting->name, setting->value, error))
            return false;
    }
    return true;
}

static bool copy_into(kiln_experiment *copy, const kiln_experiment *original)
{
    bool ok = copy && kiln_experiment_set_folder(copy, original->folder) &&
              kiln_experiment_overlay(copy, original, NULL) &&
              kiln_parcels_lend(&original->parcels, &copy->parcels);
    if (ok)
        copy->reference = original->reference;
    for (size_t i = 0; ok && i < original->step_count; i++) {
        const kiln_experiment *step = original->steps[i];
        ok = copy_into(kiln_experiment_add_step(copy, step->step_name, NULL), step);
    }
    return ok;
}

kiln_experiment *kiln_experiment_copy(const kiln_experiment *experiment)
{
    kiln_experiment *copy = kiln_experiment_new();
    if (copy_into(copy, experiment))
        return copy;
    kiln_experiment_free(copy);
    return NULL;
}

static kiln_setting *find(const kiln_experiment *experiment, kiln_key key, const char *name)
{
    for (size_t i = 0; i < experiment->setting_count; i++) {
        kiln_setting *setting = &experiment->settings[i];
        if (setting->key == key && (!name || strcmp(setting->name, name) == 0))
            return setting;
    }
    return NULL;
}

static void remove_setting(kiln_experiment *experiment, kiln_setting *setting)
{
    free(setting->name);
    free(setting->value);
    const kiln_setting *end = experiment->settings + --experiment->setting_count;
    memmove(setting, setting + 1, (size_t)(end - setting) * sizeof *setting);
}

static kiln_setting *insert(kiln_experiment *experiment, kiln_key key, const char *name,
                            kiln_error *error)
{
    size_t at = experiment->setting_count;
    if (at == KILN_MAX_SETTINGS) {
        (void)kiln_refuse(error, "An experiment may have %zu settings at most.", KILN_MAX_SETTINGS);
        return NULL;
    }
    kiln_setting *settings = realloc(experiment->settings, (at + 1) * sizeof *settings);
    if (settings)
        experiment->settings = settings;
    char *own_name = settings && name ? strdup(name) : NULL;
    if (!settings || (name && !own_name)) {
        (void)kiln_fail_memory(error);
        return NULL;
    }
    for (; at > 0 && settings[at - 1].key > key; at--)
        settings[at] = settings[at - 1];
    settings[at] = (kiln_setting){.key = key, .name = own_name};
    experiment->setting_count++;
    return &settings[at];
}

static char *copy_trimmed(const char *text)
{
    text = kiln_skip_spaces(text);
    size_t length = strlen(text);
    while (length > 0 && kiln_is_space(text[length - 1]))
        length--;
    return strndup(text, length);
}

/* F(y) takes the place of F(x), and of F. */
static void drop_other_forms(kiln_experiment *experiment, const char *macro)
{
    for (size_t i = experiment->setting_count; i-- > 0;) {
        kiln_setting *other = &experiment->settings[i];
        if (other->key == KILN_KEY_DEFINE && kiln_macro_heads_match(other->name, macro) &&
            strcmp(other->name, macro) != 0)
            remove_setting(experiment, other);
    }
}

static bool store(kiln_experiment *experiment, kiln_key key, const char *name, const char *value,
                  kiln_error *error)
{
    const kiln_key_info *info = kiln_key_describe(key);
    if (experiment->step_name && !info->per_step)
        return kiln_refuse(error, "“%s” belongs to the whole experiment, not to a step.",
                           info->word);
    char *own_value = info->syntax == KILN_SYNTAX_VERBATIM ? strdup(value) : copy_trimmed(value);
    if (!own_value)
        return kiln_fail_memory(error);
    double number = 0;
    kiln_setting *setting = find(experiment, key, name);
    if (!kiln_key_read(key, own_value, &number, error) ||
        (!setting && !(setting = insert(experiment, key, name, error)))) {
        free(own_value);
        return false;
    }
    free(setting->value);
    setting->value = own_value;
    setting->number = number;
    if (key == KILN_KEY_DEFINE && setting->name)
        drop_other_forms(experiment, setting->name);
    return true;
}

bool kiln_experiment_put(kiln_experiment *experiment, kiln_key key, const char *name,
                         const char *value, kiln_error *error)
{
    if (!value) {
        kiln_setting *setting = find(experiment, key, name);
        if (setting)
            remove_setting(experiment, setting);
        return true;
    }
    if (store(experiment, key, name, value, error))
        return true;
    kiln_error_blame(error, kiln_key_describe(key)->word, name);
    return false;
}

void kiln_experiment_drop(kiln_experiment *experiment, kiln_key key)
{
    for (kiln_setting *setting; (setting = find(experiment, key, NULL));)
        remove_setting(experiment, setting);
}

bool kiln_experiment_set(kiln_experiment *experiment, const char *key, const char *value,
                         kiln_error *error)
{
    kiln_key parsed = KILN_KEY_TITLE;
    const char *name = NULL;
    return kiln_key_parse(key, &parsed, &name, error) &&
           kiln_experiment_put(experiment, parsed, name, value, error);
}

const char *kiln_experiment_text(const kiln_experiment *experiment, kiln_key key, const char *name)
{
    const kiln_setting *setting = find(experiment, key, name);
    return setting ? setting->value : NULL;
}

const char *kiln_experiment_get(const kiln_experiment *experiment, const char *key)
{
    kiln_key parsed = KILN_KEY_TITLE;
    const char *name = NULL;
    return kiln_key_parse(key, &parsed, &name, NULL)
               ? kiln_experiment_text(experiment, parsed, name)
               : NULL;
}

double kiln_experiment_number(const kiln_experiment *experiment, kiln_key key, double fallback)
{
    const kiln_setting *setting = find(experiment, key, NULL);
    return setting ? setting->number : fallback;
}

size_t kiln_experiment_size(const kiln_experiment *experiment, kiln_key key, size_t fallback)
{
    const kiln_setting *setting = find(experiment, key, NULL);
    return setting ? (size_t)setting->number : fallback;
}

static bool check_step(const kiln_experiment *experiment, const char *name, kiln_error *error)
{
    if (experiment->step_name)
        return kiln_refuse(error, "A step cannot have steps of its own.");
    if (experiment->step_count == KILN_MAX_STEPS)
        return kiln_refuse(error, "A pipeline may have %zu steps at most.", KILN_MAX_STEPS);
    size_t length = 0;
    while (kiln_is_name_char(name[length]) || name[length] == '-')
        length++;
    if (length == 0 || length > KILN_MAX_NAME_LENGTH || name[length])
        return kiln_refuse(error, "“%s” cannot name a step: use letters, digits, “-” and “_”.",
                           kiln_format_excerpt(name).text);
    for (size_t i = 0; i < experiment->step_count; i++)
        if (strcmp(experiment->steps[i]->step_name, name) == 0)
            return kiln_refuse(error, "Two steps are called “%s”.", name);
    return true;
}

kiln_experiment *kiln_experiment_add_step(kiln_experiment *experiment, const char *name,
                                          kiln_error *error)
{
    if (!check_step(experiment, name, error))
        return NULL;
    kiln_experiment **steps =
        realloc(experiment->steps, (experiment->step_count + 1) * sizeof(kiln_experiment *));
    if (steps)
        experiment->steps = steps;
    kiln_experiment *step = steps ? kiln_experiment_new() : NULL;
    if (!step || !(step->step_name = strdup(name))) {
        free(step);
        (void)kiln_fail_memory(error);
        return NULL;
    }
    steps[experiment->step_count++] = step;
    return step;
}

bool kiln_experiment_put_parcel(kiln_experiment *experiment, kiln_key key, const char *name,
                                kiln_parcel parcel, kiln_error *error)
{
    kiln_pool pool = {0};
    const bool ok = kiln_parcels_put(&experiment->parcels, parcel, error) &&
                    kiln_experiment_put(experiment, key, name,
                                        kiln_pool_print(&pool, "@%s", parcel.label), error);
    kiln_pool_clear(&pool);
    return ok;
}

bool kiln_experiment_set_array(kiln_experiment *experiment, const char *key, const void *data,
                               size_t size, kiln_error *error)
{
    kiln_key found = KILN_KEY_ARG;
    const char *name = NULL;
    if (!kiln_key_parse(key, &found, &name, error))
        return false;
    if (kiln_key_describe(found)->syntax != KILN_SYNTAX_CONTENTS || experiment->step_name)
        return kiln_refuse(error,
                           "An array is for an experiment's own “arg.NAME” or “expect.NAME”.");
    if (!data || size == 0 || size > KILN_MAX_DATA_FILE_BYTES)
        return kiln_refuse(error, "An array must have from 1 byte to %s.",
                           kiln_format_bytes(KILN_MAX_DATA_FILE_BYTES).text);
    char label[2 * KILN_MAX_NAME_LENGTH];
    kiln_print(label, sizeof label, "the memory for %s.%s", kiln_key_describe(found)->word, name);
    return kiln_experiment_put_parcel(experiment, found, name,
                                      (kiln_parcel){label, data, .size = size}, error);
}

void kiln_experiment_set_reference(kiln_experiment *experiment, kiln_reference_fn reference,
                                   void *user_data)
{
    experiment->reference.function = reference;
    experiment->reference.user_data = user_data;
}

bool kiln_experiment_has_reference(const kiln_experiment *experiment)
{
    for (size_t i = 0; i < experiment->setting_count; i++) {
        const kiln_key key = experiment->settings[i].key;
        if (key == KILN_KEY_SAMPLE || key == KILN_KEY_EXPECT || key == KILN_KEY_EXPECT_SUM ||
            key == KILN_KEY_AGAINST)
            return true;
    }
    return experiment->reference.function != NULL;
}

bool kiln_experiment_has_reference_kernel(const kiln_experiment *experiment)
{
    return kiln_experiment_text(experiment, KILN_KEY_AGAINST, NULL) &&
           !kiln_experiment_names_python(experiment, KILN_KEY_AGAINST);
}

bool kiln_experiment_names_python(const kiln_experiment *experiment, kiln_key key)
{
    return kiln_callee_parse(kiln_experiment_text(experiment, key, NULL)).kind ==
           KILN_CALLEE_PYTHON;
}

bool kiln_experiment_expects_data(const kiln_experiment *experiment)
{
    for (size_t i = 0; i < experiment->setting_count; i++)
        if (experiment->settings[i].key == KILN_KEY_EXPECT &&
            kiln_contents_sets_count(experiment->settings[i].value))
            return true;
    return false;
}

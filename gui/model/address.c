#include "gui/model/address.h"

#include "base/error.h"

#include <glib.h>

char *kiln_address_new(const kiln_experiment *owner, kiln_key key, const char *name)
{
    if (key == KILN_KEY_DEFINE)
        return g_strdup(KILN_ALL_DEFINES);
    g_autofree char *setting = g_strjoin(".", kiln_key_describe(key)->word, name, NULL);
    return owner->step_name ? g_strconcat(owner->step_name, "/", setting, NULL)
                            : g_steal_pointer(&setting);
}

static const char *key_of(const char *address)
{
    return kiln_base_name(address);
}

static kiln_experiment *owner_of(const kiln_experiment *experiment, const char *address)
{
    g_autofree char *step = g_path_get_dirname(address);
    for (size_t i = 0; i < experiment->step_count; i++)
        if (g_str_equal(experiment->steps[i]->step_name, step))
            return experiment->steps[i];
    return (kiln_experiment *)experiment;
}

bool kiln_address_matches(const char *address, const char *setting)
{
    if (g_str_equal(address, KILN_ALL_DEFINES))
        return g_str_has_prefix(setting, KILN_ALL_DEFINES);
    return g_str_equal(key_of(address), setting);
}

bool kiln_address_holds_paths(const char *address)
{
    kiln_key key;
    const char *name;
    if (!kiln_key_parse(key_of(address), &key, &name, NULL))
        return false;
    const kiln_syntax syntax = kiln_key_describe(key)->syntax;
    return syntax == KILN_SYNTAX_PATH || syntax == KILN_SYNTAX_PATHS ||
           syntax == KILN_SYNTAX_CONTENTS || syntax == KILN_SYNTAX_CALLEE;
}

static char *read_defines(const kiln_experiment *experiment)
{
    GString *text = g_string_new(NULL);
    for (size_t i = 0; i < experiment->setting_count; i++) {
        const kiln_setting *setting = &experiment->settings[i];
        if (setting->key != KILN_KEY_DEFINE)
            continue;
        g_autofree char *value = strpbrk(setting->value, " \t\"'\\") ? g_shell_quote(setting->value)
                                                                     : g_strdup(setting->value);
        const char *quote = strpbrk(setting->name, " \t") ? "'" : "";
        g_string_append_printf(text, "%s%s%s%s=%s", text->len ? " " : "", quote, setting->name,
                               quote, value);
    }
    return g_string_free(text, FALSE);
}

char *kiln_address_read(const kiln_experiment *experiment, const char *address)
{
    if (g_str_equal(address, KILN_ALL_DEFINES))
        return read_defines(experiment);
    const char *value = kiln_experiment_get(owner_of(experiment, address), key_of(address));
    return g_utf8_make_valid(value ? value : "", -1);
}

static bool write_define(kiln_experiment *experiment, const char *word, kiln_error *error)
{
    if (g_str_has_prefix(word, "-D"))
        word += strlen("-D");
    const char *equals = strchr(word, '=');
    g_autofree char *key = g_strdup_printf("define.%.*s", (int)strcspn(word, "="), word);
    return !*word || kiln_experiment_set(experiment, key, equals ? equals + 1 : "1", error);
}

static bool write_defines(kiln_experiment *experiment, const char *text, kiln_error *error)
{
    g_auto(GStrv) words = NULL;
    if (text && !g_shell_parse_argv(text, NULL, &words, NULL))
        return kiln_refuse(error, "Write defines as in TILE=16 SCALE='1 + 2', closing each quote.");
    while (kiln_experiment_text(experiment, KILN_KEY_DEFINE, NULL))
        kiln_experiment_put(experiment, KILN_KEY_DEFINE, NULL, NULL, NULL);
    for (size_t i = 0; words && words[i]; i++)
        if (!write_define(experiment, words[i], error))
            return false;
    return true;
}

bool kiln_address_write(kiln_experiment *experiment, const char *address, const char *text,
                        kiln_error *error)
{
    const char *value = *kiln_skip_spaces(text) ? text : NULL;
    if (g_str_equal(address, KILN_ALL_DEFINES))
        return write_defines(experiment, value, error);
    return kiln_experiment_set(owner_of(experiment, address), key_of(address), value, error);
}

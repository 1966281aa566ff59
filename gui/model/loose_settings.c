#include "gui/model/loose_settings.h"

#include "base/text.h"
#include "gui/model/document_private.h"
#include "model/experiment.h"

static const size_t most_named = 6;

static bool is_worth_keeping(kiln_key key)
{
    return key != KILN_KEY_SOURCE && key != KILN_KEY_DEVICE && key != KILN_KEY_KERNEL &&
           key != KILN_KEY_VARIANT && key != KILN_KEY_SIZE && key != KILN_KEY_EVERY &&
           key != KILN_KEY_TITLE && key != KILN_KEY_STATUS;
}

static bool is_reference(kiln_key key)
{
    return key == KILN_KEY_SAMPLE ||
           kiln_key_describe(key)->topic & (KILN_TOPIC_EXPECTED | KILN_TOPIC_AGAINST);
}

static const kiln_experiment *own_settings(KilnDocument *self)
{
    return self->set_aside ? self->set_aside : self->settings;
}

bool kiln_document_has_loose_settings(KilnDocument *self)
{
    const kiln_experiment *settings = own_settings(self);
    bool has_any = settings->step_count > 0;
    for (size_t i = 0; i < settings->setting_count; i++)
        has_any |= is_worth_keeping(settings->settings[i].key);
    return has_any && kiln_document_get_source_path(self) && !self->experiment_path;
}

bool kiln_document_has_unsaved_work(KilnDocument *self)
{
    return kiln_document_is_modified(self) || kiln_document_has_loose_settings(self);
}

/* Returns how many there are. */
static size_t name_others(const kiln_experiment *settings, GString *names)
{
    size_t count = 0;
    for (size_t i = 0; i < settings->setting_count; i++) {
        const kiln_setting *setting = &settings->settings[i];
        if (!is_worth_keeping(setting->key) || is_reference(setting->key))
            continue;
        g_autofree char *name =
            g_strjoin(".", kiln_key_describe(setting->key)->word, setting->name, NULL);
        if (count <= most_named)
            g_string_append_printf(names, "%s%s", count ? ", " : "",
                                   count < most_named ? name : "…");
        count++;
    }
    return count;
}

char *kiln_document_describe_loose_settings(KilnDocument *self)
{
    const kiln_experiment *settings = own_settings(self);
    const bool has_reference = kiln_experiment_has_reference(settings);
    g_autoptr(GString) names = g_string_new(NULL);
    const size_t count = name_others(settings, names);
    if (count == 0)
        return g_strdup(has_reference ? "its reference" : "its settings");
    return g_strdup_printf("%s%zu %ssetting%s (%s)", has_reference ? "its reference and " : "",
                           count, has_reference ? "other " : "", kiln_plural(count), names->str);
}

void kiln_document_drop_loose_settings(KilnDocument *self)
{
    if (!kiln_document_has_loose_settings(self))
        return;
    kiln_document_restore_settings(self);
    kiln_experiment *kept = kiln_must(kiln_experiment_new());
    for (size_t i = 0; i < self->settings->setting_count; i++) {
        const kiln_setting *setting = &self->settings->settings[i];
        if (!is_worth_keeping(setting->key) && setting->key != KILN_KEY_VARIANT)
            kiln_experiment_put(kept, setting->key, setting->name, setting->value, NULL);
    }
    kiln_experiment_free(self->settings);
    self->settings = kept;
}

/* What a failed build asked of the device. Only what the compiler complains of counts: drivers
 * build more than they list, and a slip beside such a thing is still a slip. */
#include "run/failure.h"

#include "base/error.h"
#include "model/build_options.h"
#include "source/name_list.h"
#include "source/optional.h"

#include <string.h>

enum {
    MOST_LACKS = 3
};

typedef struct {
    kiln_optional optional; /* `what` is NULL when only an extension's name is known */
    kiln_token name;
    const kiln_diagnostic *place; /* or NULL */
} need;

typedef struct {
    need items[MOST_LACKS];
    size_t count;
} lacks;

/* A name that the text lacks was pasted together, perhaps for a call. */
static const kiln_optional *optional_for(const kiln_failure *self, kiln_token name)
{
    const kiln_mentions all = kiln_survey_mentions(&self->survey, name);
    const bool is_data = kiln_survey_find(&self->survey, name, ~0U) &&
                         !kiln_survey_find(&self->survey, name, KILN_ROLE_CALL);
    return kiln_optional_find(name, all.count == 0 || !is_data);
}

bool kiln_failure_is_optional(const kiln_failure *self, kiln_token name)
{
    return optional_for(self, name) != NULL;
}

/* As in "type 'half' is not allowed" and "requires cl_khr_3d_image_writes support". */
static kiln_token forbidden_name(const char *text)
{
    const char *required = strstr(text, "requires ");
    const char *name = required ? required + strlen("requires ") : "";
    if (kiln_is_ability_name(name, kiln_name_length(name)))
        return (kiln_token){KILN_TOKEN_NAME, name, kiln_name_length(name)};
    const bool of_halves = strstr(text, "half'") || strstr(text, "half[") || strstr(text, "half [");
    return kiln_token_of_name(of_halves && strstr(text, "not allowed") ? "half" : "");
}

static need need_at(const kiln_failure *self, const kiln_diagnostic *place)
{
    need found = {.name = kiln_diagnostic_unknown_name(place), .place = place};
    if (found.name.length == 0 && place->severity == KILN_SEVERITY_ERROR) {
        found.name = forbidden_name(place->text);
        if (found.name.length > 0)
            found.optional.abilities =
                kiln_pool_text(self->survey.pool, found.name.text, found.name.length);
    }
    const kiln_optional *optional = optional_for(self, found.name);
    found.optional = optional ? *optional : found.optional;
    return found;
}

static const char *later_language(const kiln_abilities *abilities)
{
    return kiln_abilities_have_language(abilities, 300)   ? "CL3.0"
           : kiln_abilities_have_language(abilities, 200) ? "CL2.0"
                                                          : NULL;
}

static bool is_lacking(const kiln_failure *self, const kiln_optional *optional)
{
    return optional->abilities ? !kiln_abilities_have(self->abilities, optional->abilities)
                               : optional->after_1_2 && !later_language(self->abilities);
}

static void add_if_lacking(const kiln_failure *self, lacks *found, need added)
{
    for (size_t i = 0; i < found->count; i++)
        if (found->items[i].optional.what == added.optional.what)
            return;
    if (found->count < MOST_LACKS && is_lacking(self, &added.optional))
        found->items[found->count++] = added;
}

static void add_function(const kiln_failure *self, lacks *found, kiln_token name)
{
    const kiln_optional *optional = kiln_optional_find(name, true);
    if (optional)
        add_if_lacking(self, found, (need){*optional, name, NULL});
}

/* Oclgrind declares every built-in, and fails with no log when it has no body for one. */
static void add_called(const kiln_failure *self, lacks *found)
{
    const kiln_survey *survey = &self->survey;
    for (size_t i = 0; i < survey->mention_count;) {
        const kiln_token name = survey->mentions[i].name;
        const kiln_optional *optional = kiln_optional_find(name, true);
        if (optional && optional_for(self, name) && kiln_survey_find(survey, name, ~0U) &&
            !kiln_survey_find(survey, name, KILN_ROLES_DEFINING))
            add_function(self, found, name);
        i += kiln_survey_mentions(survey, name).count;
    }
}

static void say_lack(const kiln_failure *self, const need *lack, const char *subject)
{
    const char *abilities = lack->optional.abilities ? lack->optional.abilities : "";
    const int length = (int)strcspn(abilities, " ");
    if (lack->optional.what && length > 0)
        kiln_error_append(self->error, "%s has no %s (%.*s)", subject, lack->optional.what, length,
                          abilities);
    else
        kiln_error_append(self->error, "%s has no %s", subject,
                          length ? abilities : lack->optional.what);
    if (!kiln_is_ability_name(lack->name.text, lack->name.length))
        kiln_error_append(self->error, ", needed for %.*s", (int)lack->name.length,
                          lack->name.text);
    else
        kiln_error_append(self->error, ", needed");
    if (lack->place)
        kiln_error_append(self->error, " in %s, line %zu", kiln_base_name(lack->place->file),
                          lack->place->line);
    kiln_error_append(self->error, ". ");
}

/* A version that never was is a mistake in the options. */
static bool blame_language(const kiln_failure *self)
{
    const size_t asked = kiln_build_options_language(self->survey.source->options);
    if (self->first || !strstr(self->result->build_log, "cl-std") || asked < 120 || asked > 300 ||
        kiln_abilities_have_language(self->abilities, asked))
        return false;
    kiln_error_set(self->error, KILN_UNSUPPORTED, "%s has no OpenCL C %zu.%zu. It has",
                   self->device->name, asked / 100, asked / 10 % 10);
    for (size_t i = 0; i < self->abilities->language_count; i++)
        kiln_error_append(self->error, " %zu.%zu%s", self->abilities->languages[i] / 100,
                          self->abilities->languages[i] / 10 % 10,
                          i + 1 < self->abilities->language_count ? "," : ".");
    kiln_error_blame(self->error, "options", NULL);
    return true;
}

bool kiln_failure_blame_device(const kiln_failure *self)
{
    lacks found = {0};
    for (size_t i = 0; i < self->result->diagnostic_count; i++)
        add_if_lacking(self, &found, need_at(self, &self->result->diagnostics[i]));
    add_function(self, &found, self->symbol);
    if (!self->first && self->device->type == KILN_DEVICE_SIMULATOR)
        add_called(self, &found);
    if (found.count == 0)
        return blame_language(self);
    kiln_error_set(self->error, KILN_UNSUPPORTED, "%s", self->device->name);
    for (size_t i = 0; i < found.count; i++)
        say_lack(self, &found.items[i], i ? "It also" : "");
    kiln_error_append(self->error, "Use another device.");
    return true;
}

void kiln_failure_name_ignored(const kiln_failure *self)
{
    static const char phrase[] = "OpenCL extension '";
    const char *ignored = "";
    for (size_t i = 0; i < self->result->diagnostic_count; i++) {
        const char *found = strstr(self->result->diagnostics[i].text, phrase);
        const char *name = found ? found + strlen(phrase) : "";
        name = kiln_pool_text(self->survey.pool, name, kiln_name_length(name));
        if (!kiln_abilities_have(self->abilities, name))
            kiln_name_list_add(self->survey.pool, &ignored, kiln_token_of_name(name));
    }
    if (*ignored)
        kiln_error_append(self->error, " The source also enables %s, which the device lacks.",
                          kiln_name_list_say(self->survey.pool, ignored, "and", MOST_LACKS));
}

static bool wants_generic_pointers(const kiln_failure *self)
{
    return strstr(self->first->text, "changes address space of pointer") &&
           kiln_abilities_have(self->abilities, "__opencl_c_generic_address_space");
}

void kiln_failure_advise_enabling(const kiln_failure *self)
{
    const bool is_later = kiln_build_options_language(self->survey.source->options) >= 200;
    const char *language = is_later ? NULL : later_language(self->abilities);
    if (language && wants_generic_pointers(self))
        kiln_error_append(self->error,
                          " If the source is for a later OpenCL C, whose pointers need no "
                          "address space, add --options -cl-std=%s.",
                          language);
    for (size_t i = 0; i < self->result->diagnostic_count; i++) {
        const need found = need_at(self, &self->result->diagnostics[i]);
        const char *abilities = found.optional.abilities;
        if (found.optional.after_1_2 && language) {
            kiln_error_append(self->error,
                              " %.*s needs a later OpenCL C: add --options -cl-std=%s.",
                              (int)found.name.length, found.name.text, language);
            return;
        }
        if (abilities && !found.optional.after_1_2 && *abilities != '_') {
            kiln_error_append(self->error,
                              " The device has that, after “#pragma OPENCL EXTENSION "
                              "%.*s : enable”.",
                              (int)strcspn(abilities, " "), abilities);
            return;
        }
    }
}

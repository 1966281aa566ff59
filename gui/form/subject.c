#include "gui/form/subject.h"

#include "base/text.h"
#include "model/callee.h"
#include "plan/origin.h"

#include <glib.h>

static const char *setting_of(const KilnFormSubject *self, kiln_key key)
{
    return kiln_experiment_text(self->settings, key, NULL);
}

KilnFormSubject kiln_form_subject_of(const kiln_experiment *settings, const kiln_result *signature,
                                     const kiln_result *with_inputs)
{
    KilnFormSubject self = {settings, signature, signature, kiln_origin_sample(settings), NULL};
    const kiln_callee inputs = kiln_callee_parse(setting_of(&self, KILN_KEY_INPUTS));
    if (with_inputs && with_inputs->argument_count > 0)
        self.planned = with_inputs;
    else if (inputs.kind == KILN_CALLEE_PYTHON)
        self.awaited = inputs.name ? inputs.name : "inputs";
    return self;
}

static bool is_passed(const kiln_parameter_facts *parameter, const char *argument)
{
    g_autofree char *whole = g_strndup(argument, strcspn(argument, "."));
    return g_str_equal(parameter->argument, whole);
}

bool kiln_form_may_write(const KilnFormSubject *self, const char *argument)
{
    const kiln_extras *extras = kiln_result_extras(self->planned);
    bool may_write = setting_of(self, KILN_KEY_SWAP) != NULL;
    for (size_t i = 0; i < extras->parameter_count; i++)
        may_write |=
            is_passed(&extras->parameters[i], argument) && !extras->parameters[i].is_read_only;
    return may_write;
}

bool kiln_form_awaits_inputs(const KilnFormSubject *self, kiln_key key)
{
    return self->awaited &&
           (key == KILN_KEY_ARG || key == KILN_KEY_COUNT || key == KILN_KEY_GLOBAL ||
            key == KILN_KEY_TYPE || key == KILN_KEY_PIXEL);
}

/* A function's array is called "NAME from FUNCTION()", and the label has the name. */
static char *dup_contents(const KilnFormSubject *self, const kiln_argument *argument)
{
    if (!argument->value && self->planned->status != KILN_REFUSED)
        return g_strdup("output");
    if (self->awaited)
        return g_strdup_printf("from %s()", self->awaited);
    if (g_strcmp0(argument->value, "0") == 0 &&
        kiln_result_has_fields(self->planned, argument->name))
        return g_strdup("field by field");
    g_autofree char *start = g_strconcat(argument->name, " from ", NULL);
    const bool is_made = argument->value && g_str_has_prefix(argument->value, start);
    return g_strdup(is_made ? argument->value + strlen(argument->name) + 1 : argument->value);
}

static char *dup_reference(const char *against)
{
    const kiln_callee callee = kiln_callee_parse(against);
    if (callee.kind == KILN_CALLEE_PYTHON)
        return g_strdup_printf("from %s()", callee.name ? callee.name : "reference");
    return g_strconcat("from ", callee.name ? callee.name : kiln_base_name(against), NULL);
}

/* NULL where the plan has nothing to say. */
static char *dup_planned(const kiln_result *planned, kiln_key key)
{
    if (key == KILN_KEY_SIZE && planned->n)
        return g_strdup(kiln_format_count(planned->n).text);
    if (key == KILN_KEY_LOCAL && planned->range.local[0])
        return g_strdup(kiln_format_sizes(planned->range.local).text);
    if (key == KILN_KEY_GLOBAL && planned->range.global[0])
        return g_strdup(kiln_format_sizes(planned->range.global).text);
    return NULL;
}

static char *dup_planned_for(const KilnFormSubject *self, kiln_key key, const kiln_argument *array)
{
    const kiln_parameter_facts *facts = kiln_result_parameter(self->planned, array->name);
    if (key == KILN_KEY_COUNT && array->count)
        return g_strdup(facts && facts->size[0] ? kiln_format_sizes(facts->size).text
                                                : kiln_format_count(array->count).text);
    if (key == KILN_KEY_EXPECT && setting_of(self, KILN_KEY_AGAINST))
        return dup_reference(setting_of(self, KILN_KEY_AGAINST));
    if (key == KILN_KEY_PIXEL && facts)
        return g_strdup(facts->pixel);
    return key == KILN_KEY_TYPE ? g_strdup(array->type) : NULL;
}

char *kiln_form_dup_fallback(const KilnFormSubject *self, kiln_key key,
                             const kiln_argument *argument)
{
    if (key == KILN_KEY_ARG)
        return dup_contents(self, argument);
    if (key == KILN_KEY_LAUNCHES && setting_of(self, KILN_KEY_UNTIL))
        return g_strdup("until that holds");
    char *planned = !self->planned || kiln_form_awaits_inputs(self, key) ? NULL
                    : argument ? dup_planned_for(self, key, argument)
                               : dup_planned(self->planned, key);
    return planned ? planned : g_strdup(kiln_key_describe(key)->field.fallback);
}

static char *dup_other_kernels(const kiln_result *signature)
{
    GString *names = g_string_new(NULL);
    for (size_t i = 0; signature->kernel_count > 1 && i < signature->kernel_count; i++)
        if (!g_str_equal(signature->kernels[i].name, signature->kernel))
            g_string_append_printf(names, "%s%s", names->len ? " " : "",
                                   signature->kernels[i].name);
    return g_string_free(names, FALSE);
}

char *kiln_form_dup_choices(const KilnFormSubject *self, kiln_key key)
{
    if (key == KILN_KEY_AGAINST && self->signature && !self->sample)
        return dup_other_kernels(self->signature);
    if (kiln_key_describe(key)->topic & KILN_TOPIC_PROFILE)
        return g_strdup(kiln_key_describe(key)->flag.choices);
    if (key == KILN_KEY_TYPE)
        return g_strdup("float half double float4 int uint short ushort char uchar");
    if (key == KILN_KEY_PIXEL)
        return g_strdup("r,unorm8 rgba,unorm8 bgra,unorm8 r,unorm16 r,float rgba,float "
                        "r,uint8 rgba,uint8");
    return g_strdup(key == KILN_KEY_REQUIRES ? "cl_khr_fp16 cl_khr_fp64 cl_khr_subgroups" : NULL);
}

/* A parameter that is bound to another array has no field among the arguments. */
static char *dup_aliases(const KilnFormSubject *self, const char *array)
{
    const kiln_extras *extras = kiln_result_extras(self->planned);
    g_autoptr(GString) names = g_string_new(NULL);
    bool has_own = false;
    for (size_t i = 0; self->settings->step_count == 0 && i < extras->parameter_count; i++) {
        const kiln_parameter_facts *parameter = &extras->parameters[i];
        has_own |= g_str_equal(parameter->name, array);
        if (g_str_equal(parameter->argument, array) && !g_str_equal(parameter->name, array))
            g_string_append_printf(names, "%s%s", names->len ? ", " : "", parameter->name);
    }
    return names->len ? g_strconcat(has_own ? "Also passed as " : "Passed as ", names->str, NULL)
                      : NULL;
}

char *kiln_form_dup_note(const KilnFormSubject *self, kiln_key key, const kiln_argument *argument)
{
    if (key == KILN_KEY_INPUTS && self->awaited)
        return g_strdup("Only a run calls it. Kiln guesses what it leaves out.");
    return key == KILN_KEY_ARG && !self->sample ? dup_aliases(self, argument->name) : NULL;
}

#include "gui/form/layout.h"

#include "gui/form/subject.h"
#include "gui/model/address.h"
#include "model/limit.h"

typedef struct {
    GArray *specs;
    const KilnFormSubject *subject;
    const kiln_experiment *settings; /* the subject's */
} Layout;

static void clear_spec(void *data)
{
    KilnFieldSpec *spec = data;
    g_free(spec->address);
    g_free(spec->label);
    g_free(spec->type);
    g_free(spec->fallback);
    g_free(spec->name);
    g_free(spec->note);
    g_free(spec->choices);
}

/* Takes the spec's texts. An address that already has a field gets no second one. */
static void add(Layout *layout, KilnFieldSpec spec)
{
    for (guint i = 0; i < layout->specs->len; i++) {
        if (g_str_equal(g_array_index(layout->specs, KilnFieldSpec, i).address, spec.address)) {
            clear_spec(&spec);
            return;
        }
    }
    g_array_append_val(layout->specs, spec);
}

/* `argument` is NULL for a key without a name. */
static KilnFieldSpec describe(const Layout *layout, kiln_key key, const kiln_argument *argument)
{
    const kiln_form_field *field = &kiln_key_describe(key)->field;
    const char *name = argument ? argument->name : NULL;
    return (KilnFieldSpec){field->section,
                           kiln_address_new(layout->settings, key, name),
                           g_strjoin(" ", field->label, name, NULL),
                           .fallback = kiln_form_dup_fallback(layout->subject, key, argument),
                           .help = field->tip,
                           .awaits_inputs = kiln_form_awaits_inputs(layout->subject, key),
                           .note = kiln_form_dup_note(layout->subject, key, argument),
                           .choices = kiln_form_dup_choices(layout->subject, key),
                           .files = kiln_file_offer_for(key)};
}

static void relabel(KilnFieldSpec *spec, const char *label)
{
    g_free(spec->label);
    spec->label = g_strdup(label);
    spec->section = KILN_SECTION_ARGUMENTS;
}

static void add_keys(Layout *layout, kiln_shown shown, const kiln_argument *array)
{
    const bool has_kernel = kiln_experiment_has_reference_kernel(layout->settings);
    for (size_t i = 0; i < KILN_KEY_TOTAL; i++) {
        const kiln_shown own = kiln_key_row(i)->field.shown;
        if (own == shown ||
            (own == KILN_SHOWN_WITH_REFERENCE_KERNEL && shown == KILN_SHOWN_ALWAYS && has_kernel))
            add(layout, describe(layout, kiln_key_row(i)->key, array));
    }
}

/* Under its argument, which the label leaves out. */
static void add_part(Layout *layout, kiln_key key, const kiln_argument *argument)
{
    KilnFieldSpec spec = describe(layout, key, argument);
    const char *label = kiln_key_describe(key)->field.label;
    spec.name = g_strconcat(label, " of ", argument->name, NULL);
    relabel(&spec, label);
    add(layout, spec);
}

static bool is_sample_output(const kiln_sample *sample, const char *name)
{
    for (size_t i = 0; sample && sample->arguments[i].name; i++)
        if (g_str_equal(sample->arguments[i].name, name))
            return sample->arguments[i].role == KILN_ROLE_OUT;
    return false;
}

static bool is_single(const kiln_argument *argument)
{
    return argument->kind == KILN_PARAMETER_VALUE || argument->kind == KILN_PARAMETER_SAMPLER;
}

static char *dup_type(const Layout *layout, const kiln_argument *argument,
                      const kiln_parameter_facts *facts)
{
    if (argument->kind == KILN_PARAMETER_LOCAL)
        return g_strdup("local count");
    if (argument->kind == KILN_PARAMETER_IMAGE)
        return g_strdup("image");
    const bool is_field = kiln_argument_is_field(argument);
    const bool is_struct = kiln_result_has_fields(layout->subject->planned, argument->name);
    if (is_struct && !facts)
        return g_strdup("struct");
    return g_strconcat(facts && (is_struct || facts->takes_type) ? facts->declared : argument->type,
                       is_single(argument) || is_field ? "" : "[ ]", NULL);
}

static void add_value(Layout *layout, const kiln_argument *argument,
                      const kiln_parameter_facts *facts)
{
    const bool is_local = argument->kind == KILN_PARAMETER_LOCAL;
    const char *field = strchr(argument->name, '.');
    KilnFieldSpec spec = describe(layout, is_local ? KILN_KEY_COUNT : KILN_KEY_ARG, argument);
    relabel(&spec, field ? field : argument->name);
    spec.name = field ? g_strdup(argument->name) : NULL;
    spec.type = dup_type(layout, argument, facts);
    spec.is_read_only = is_sample_output(layout->subject->sample, argument->name);
    if (is_single(argument))
        spec.help = "A number, a formula such as n/2 or launch, or a vector such as [1,2,3,4]";
    if (is_single(argument) || spec.is_read_only)
        spec.files = NULL;
    add(layout, spec);
}

static bool is_set(const Layout *layout, kiln_key key, const kiln_argument *argument)
{
    return kiln_experiment_text(layout->settings, key, argument->name) != NULL;
}

static void add_argument(Layout *layout, const kiln_argument *argument)
{
    const kiln_parameter_facts *facts =
        kiln_result_parameter(layout->subject->planned, argument->name);
    add_value(layout, argument, facts);
    if (is_single(argument) || layout->subject->sample)
        return;
    if (facts && facts->takes_type)
        add_part(layout, KILN_KEY_TYPE, argument);
    if (argument->kind == KILN_PARAMETER_IMAGE)
        add_part(layout, KILN_KEY_PIXEL, argument);
    if (argument->kind == KILN_PARAMETER_LOCAL)
        return;
    if (!kiln_argument_is_field(argument))
        add_keys(layout, KILN_SHOWN_PER_ARRAY, argument);
    if (!kiln_form_may_write(layout->subject, argument->name) &&
        !is_set(layout, KILN_KEY_EXPECT, argument) &&
        !is_set(layout, KILN_KEY_EXPECT_SUM, argument))
        return;
    if (kiln_result_has_fields(layout->subject->planned, argument->name))
        add(layout, describe(layout, KILN_KEY_EXPECT, argument)); /* structs have no sum */
    else
        add_keys(layout, KILN_SHOWN_PER_WRITABLE_ARRAY, argument);
}

/* A pipeline binds in its steps. */
static void add_parameters(Layout *layout, const kiln_result *planned)
{
    const kiln_extras *extras = kiln_result_extras(planned);
    for (size_t i = 0; layout->settings->step_count == 0 && i < extras->parameter_count; i++) {
        const kiln_argument *passed = kiln_result_argument(planned, extras->parameters[i].argument);
        if (!layout->subject->sample && !(passed && passed->kind == KILN_PARAMETER_LOCAL))
            add_keys(layout, KILN_SHOWN_PER_PARAMETER,
                     &(kiln_argument){.name = extras->parameters[i].name});
    }
}

static void add_limits(Layout *layout)
{
    const kiln_form_field *field = &kiln_key_describe(KILN_KEY_LIMIT)->field;
    for (kiln_limit limit = 0; limit < KILN_LIMIT_COUNT; limit++) {
        const char *name = kiln_limit_name(limit);
        add(layout, (KilnFieldSpec){
                        field->section, kiln_address_new(layout->settings, KILN_KEY_LIMIT, name),
                        g_strdelimit(g_strjoin(" ", field->label, name, NULL), "-", ' '),
                        .fallback = g_strdup(field->fallback), .help = field->tip});
    }
}

static void add_by_key(Layout *layout, const kiln_experiment *owner, kiln_key key, const char *name)
{
    char *address = kiln_address_new(owner, key, name);
    add(layout, (KilnFieldSpec){owner->step_name ? KILN_SECTION_STEPS : KILN_SECTION_OTHER, address,
                                g_strdup(address), .fallback = g_strdup("automatic"),
                                .help = "A key of the experiment’s file. Empty it to remove it",
                                .files = kiln_file_offer_for(key)});
}

static bool is_shown_elsewhere(const Layout *layout, kiln_key key)
{
    if (key == KILN_KEY_KERNEL)
        return !layout->subject->sample && layout->settings->step_count == 0;
    if (key == KILN_KEY_VARIANT)
        return layout->subject->sample != NULL;
    if (key == KILN_KEY_STATUS)
        return layout->subject->sample != NULL;
    return kiln_key_describe(key)->field.shown == KILN_SHOWN_ELSEWHERE;
}

static void add_leftovers(Layout *layout)
{
    const kiln_experiment *settings = layout->settings;
    for (size_t i = 0; i < settings->setting_count; i++) {
        const kiln_setting *setting = &settings->settings[i];
        /* Until the first build, nobody knows which names are the kernel's. */
        if (!is_shown_elsewhere(layout, setting->key) &&
            (layout->subject->signature || !setting->name))
            add_by_key(layout, settings, setting->key, setting->name);
    }
}

static void add_step(Layout *layout, const kiln_experiment *step)
{
    static const kiln_key usual[] = {KILN_KEY_KERNEL, KILN_KEY_GLOBAL, KILN_KEY_LOCAL};
    for (size_t i = 0; i < G_N_ELEMENTS(usual); i++)
        add_by_key(layout, step, usual[i], NULL);
    for (size_t i = 0; i < step->setting_count; i++)
        add_by_key(layout, step, step->settings[i].key, step->settings[i].name);
}

/* Even one that seldom has a field, since the user is asked to decide it. */
static void add_open_question(Layout *layout, const char *setting)
{
    kiln_key key;
    const char *name;
    if (setting && kiln_key_parse(setting, &key, &name, NULL) && !is_shown_elsewhere(layout, key))
        add_by_key(layout, layout->settings, key, name);
}

GArray *kiln_form_layout(const kiln_experiment *settings, const kiln_result *signature,
                         const kiln_result *with_inputs, const char *undecided)
{
    const KilnFormSubject subject = kiln_form_subject_of(settings, signature, with_inputs);
    const kiln_result *planned = subject.planned;
    Layout layout = {g_array_new(FALSE, FALSE, sizeof(KilnFieldSpec)), &subject, settings};
    g_array_set_clear_func(layout.specs, clear_spec);
    add_keys(&layout, KILN_SHOWN_ALWAYS, NULL);
    add_keys(&layout, KILN_SHOWN_LAST, NULL);
    add_limits(&layout);
    for (size_t i = 0; planned && i < planned->argument_count; i++)
        add_argument(&layout, &planned->arguments[i]);
    if (planned)
        add_parameters(&layout, planned);
    for (size_t i = 0; i < settings->step_count; i++)
        add_step(&layout, settings->steps[i]);
    add_leftovers(&layout);
    add_open_question(&layout, undecided);
    return layout.specs;
}

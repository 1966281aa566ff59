#include "gui/form/layout.h"

#include "base/text.h"
#include "gui/model/address.h"
#include "model/sample.h"
#include "plan/origin.h"

typedef struct {
    GArray *specs;
    const kiln_experiment *settings;
    const kiln_result *signature;
    const kiln_sample *sample;
} Layout;

static void clear_spec(void *data)
{
    KilnFieldSpec *spec = data;
    g_free(spec->address);
    g_free(spec->label);
    g_free(spec->type);
    g_free(spec->fallback);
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

/* `array` is NULL for a key without a name. */
static char *dup_fallback(const Layout *layout, kiln_key key, const kiln_argument *array)
{
    const kiln_result *planned = layout->signature;
    if (planned && key == KILN_KEY_SIZE && planned->n)
        return g_strdup(kiln_format_count(planned->n).text);
    if (planned && key == KILN_KEY_LOCAL && planned->range.local[0])
        return g_strdup(kiln_format_sizes(planned->range.local).text);
    if (planned && key == KILN_KEY_GLOBAL && planned->range.global[0])
        return g_strdup(kiln_format_sizes(planned->range.global).text);
    if (array && key == KILN_KEY_COUNT && array->count)
        return g_strdup(kiln_format_count(array->count).text);
    return g_strdup(kiln_key_describe(key)->field.fallback);
}

static void add_keys(Layout *layout, kiln_shown shown, const kiln_argument *array)
{
    const char *name = array ? array->name : NULL;
    for (size_t i = 0; i < KILN_KEY_TOTAL; i++) {
        const kiln_key_info *row = kiln_key_row(i);
        if (row->field.shown == shown)
            add(layout, (KilnFieldSpec){row->field.section,
                                        kiln_address_new(layout->settings, row->key, name),
                                        g_strjoin(" ", row->field.label, name, NULL),
                                        .fallback = dup_fallback(layout, row->key, array),
                                        .help = row->field.tip});
    }
}

static bool is_sample_output(const Layout *layout, const char *name)
{
    for (size_t i = 0; layout->sample && layout->sample->arguments[i].name; i++)
        if (g_str_equal(layout->sample->arguments[i].name, name))
            return layout->sample->arguments[i].role == KILN_ROLE_OUT;
    return false;
}

static void add_array_fields(Layout *layout, const kiln_argument *array)
{
    add_keys(layout, KILN_SHOWN_PER_ARRAY, array);
    if (array->kind != KILN_PARAMETER_CONSTANT)
        add_keys(layout, KILN_SHOWN_PER_WRITABLE_ARRAY, array);
}

static void add_argument(Layout *layout, const kiln_argument *argument)
{
    const bool is_local = argument->kind == KILN_PARAMETER_LOCAL;
    const bool is_single =
        argument->kind == KILN_PARAMETER_VALUE || argument->kind == KILN_PARAMETER_SAMPLER;
    const kiln_key key = is_local ? KILN_KEY_COUNT : KILN_KEY_ARG;
    const bool is_output = !argument->value && layout->signature->status == KILN_BUILT;
    add(layout, (KilnFieldSpec){
                    KILN_SECTION_ARGUMENTS,
                    kiln_address_new(layout->settings, key, argument->name),
                    g_strdup(argument->name),
                    is_local ? g_strdup("local count")
                             : g_strconcat(argument->type, is_single ? "" : "[ ]", NULL),
                    is_local ? dup_fallback(layout, key, argument)
                             : g_strdup(is_output ? "output" : argument->value),
                    is_single ? "A number, a formula such as n/2, or a vector such as [1,2,3,4]"
                              : kiln_key_describe(key)->field.tip,
                    is_sample_output(layout, argument->name),
                });
    if (!is_local && !is_single && !layout->sample)
        add_array_fields(layout, argument);
}

static void add_by_address(Layout *layout, kiln_section section, char *address)
{
    add(layout,
        (KilnFieldSpec){section, address, g_strdup(address), .fallback = g_strdup("automatic"),
                        .help = "A key of the experiment’s file. Empty it to remove it"});
}

static bool is_shown_elsewhere(const Layout *layout, kiln_key key)
{
    if (key == KILN_KEY_KERNEL)
        return !layout->sample && layout->settings->step_count == 0;
    if (key == KILN_KEY_VARIANT)
        return layout->sample != NULL;
    if (key == KILN_KEY_STATUS)
        return layout->sample != NULL;
    return kiln_key_describe(key)->field.shown == KILN_SHOWN_ELSEWHERE;
}

static void add_leftovers(Layout *layout)
{
    const kiln_experiment *settings = layout->settings;
    for (size_t i = 0; i < settings->setting_count; i++) {
        const kiln_setting *setting = &settings->settings[i];
        /* Until the first build, nobody knows which names are the kernel's. */
        if (!is_shown_elsewhere(layout, setting->key) && (layout->signature || !setting->name))
            add_by_address(layout, KILN_SECTION_OTHER,
                           kiln_address_new(settings, setting->key, setting->name));
    }
}

static void add_step(Layout *layout, const kiln_experiment *step)
{
    static const kiln_key usual[] = {KILN_KEY_KERNEL, KILN_KEY_GLOBAL, KILN_KEY_LOCAL};
    for (size_t i = 0; i < G_N_ELEMENTS(usual); i++)
        add_by_address(layout, KILN_SECTION_STEPS, kiln_address_new(step, usual[i], NULL));
    for (size_t i = 0; i < step->setting_count; i++)
        add_by_address(layout, KILN_SECTION_STEPS,
                       kiln_address_new(step, step->settings[i].key, step->settings[i].name));
}

/* Even one that seldom has a field, since the user is asked to decide it. */
static void add_open_question(Layout *layout, const char *setting)
{
    kiln_key key;
    const char *name;
    if (setting && kiln_key_parse(setting, &key, &name, NULL) && !is_shown_elsewhere(layout, key))
        add_by_address(layout, KILN_SECTION_OTHER, kiln_address_new(layout->settings, key, name));
}

GArray *kiln_form_layout(const kiln_experiment *settings, const kiln_result *signature,
                         const char *undecided)
{
    Layout layout = {g_array_new(FALSE, FALSE, sizeof(KilnFieldSpec)), settings, signature,
                     kiln_origin_sample(settings)};
    g_array_set_clear_func(layout.specs, clear_spec);
    add_keys(&layout, KILN_SHOWN_ALWAYS, NULL);
    add_keys(&layout, KILN_SHOWN_LAST, NULL);
    for (size_t i = 0; signature && i < signature->argument_count; i++)
        add_argument(&layout, &signature->arguments[i]);
    for (size_t i = 0; i < settings->step_count; i++)
        add_step(&layout, settings->steps[i]);
    add_leftovers(&layout);
    add_open_question(&layout, undecided);
    return layout.specs;
}

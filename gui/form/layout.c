#include "gui/form/layout.h"

#include "base/text.h"
#include "gui/model/address.h"
#include "model/sample.h"
#include "plan/origin.h"

#define VALUE_HELP                                                                                 \
    "A formula such as 2*i+1, a list such as [1,2,3], random, random(0,10), or @file.npy"
#define COUNT_HELP "How many elements: a formula such as n*n or groups, or WIDTH,HEIGHT"

typedef struct {
    KilnSection section;
    kiln_key key;
    const char *label;
    const char *fallback;
    const char *help;
} FixedField;

static const FixedField fixed_fields[] = {
    {KILN_SECTION_SIZE, KILN_KEY_SIZE, "Array size", "automatic",
     "Elements in 1-D, or the side in 2-D and 3-D, such as 1000, 1e6 or 16M. Formulas call it n"},
    {KILN_SECTION_SIZE, KILN_KEY_LOCAL, "Work-group", "automatic",
     "The local size: work-items in one group, such as 256 or 16,16"},
    {KILN_SECTION_RANGE, KILN_KEY_GLOBAL, "Global size", "automatic",
     "Work-items in each dimension, such as n/4 or n,n"},
    {KILN_SECTION_RANGE, KILN_KEY_OFFSET, "Offset", "0", "The first global id in each dimension"},
    {KILN_SECTION_RANGE, KILN_KEY_LAUNCHES, "Launches", "1",
     "How often one run launches the kernel"},
    {KILN_SECTION_RANGE, KILN_KEY_SWAP, "Swap", "none",
     "Two arrays to exchange between launches, such as a,b"},
    {KILN_SECTION_REFERENCE, KILN_KEY_AGAINST, "Against kernel", "none",
     "Another kernel of this source, whose outputs count as right"},
    {KILN_SECTION_REFERENCE, KILN_KEY_RTOL, "Relative error", "by type",
     "The relative tolerance (rtol), such as 1e-5"},
    {KILN_SECTION_REFERENCE, KILN_KEY_ATOL, "Absolute error", "by type",
     "The absolute tolerance (atol), such as 0.001"},
    {KILN_SECTION_COMPILER, KILN_KEY_DEFINE, "Defines", "none", "Macros, such as TILE=16 FAST"},
    {KILN_SECTION_COMPILER, KILN_KEY_INCLUDE, "Include", "the file’s folder",
     "Folders with headers, with semicolons between them"},
    {KILN_SECTION_COMPILER, KILN_KEY_OPTIONS, "Options", "none",
     "For the OpenCL compiler, such as -cl-fast-relaxed-math"},
    {KILN_SECTION_TIMING, KILN_KEY_REPEAT, "Repeat", "automatic",
     "How many timed runs, each from fresh inputs"},
    {KILN_SECTION_TIMING, KILN_KEY_TRANSFER, "Transfer", "auto",
     "How arrays reach the device: auto, copy, pinned or map"},
    {KILN_SECTION_TIMING, KILN_KEY_TIMEOUT, "Timeout", "30",
     "Seconds that one launch may take; 0 for no limit"},
    {KILN_SECTION_TIMING, KILN_KEY_BYTES, "Bytes", "not stated",
     "What one launch reads and writes, such as 12*n, for GB/s and the roofline"},
    {KILN_SECTION_TIMING, KILN_KEY_FLOPS, "FLOPs", "not stated",
     "One launch’s floating-point operations, such as 2*n, for FLOP/s and the roofline"},
    {KILN_SECTION_TIMING, KILN_KEY_SEED, "Seed", "1", "Chooses the random inputs"},
};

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

static char *dup_fallback(const Layout *layout, const FixedField *field)
{
    const kiln_result *planned = layout->signature;
    if (planned && field->key == KILN_KEY_SIZE && planned->n)
        return g_strdup(kiln_format_count(planned->n).text);
    if (planned && field->key == KILN_KEY_LOCAL && planned->range.local[0])
        return g_strdup(kiln_format_sizes(planned->range.local).text);
    if (planned && field->key == KILN_KEY_GLOBAL && planned->range.global[0])
        return g_strdup(kiln_format_sizes(planned->range.global).text);
    return g_strdup(field->fallback);
}

static void add_fixed(Layout *layout, const FixedField *field)
{
    add(layout,
        (KilnFieldSpec){field->section, kiln_address_new(layout->settings, field->key, NULL),
                        g_strdup(field->label), .fallback = dup_fallback(layout, field),
                        .help = field->help});
}

static bool is_sample_output(const Layout *layout, const char *name)
{
    for (size_t i = 0; layout->sample && layout->sample->arguments[i].name; i++)
        if (g_str_equal(layout->sample->arguments[i].name, name))
            return layout->sample->arguments[i].role == KILN_ROLE_OUT;
    return false;
}

static char *dup_count(const kiln_argument *argument)
{
    return g_strdup(argument->count ? kiln_format_count(argument->count).text : "automatic");
}

static void add_array_fields(Layout *layout, const kiln_argument *argument)
{
    const char *name = argument->name;
    const kiln_experiment *settings = layout->settings;
    add(layout,
        (KilnFieldSpec){KILN_SECTION_RANGE, kiln_address_new(settings, KILN_KEY_COUNT, name),
                        g_strconcat("Count of ", name, NULL), .fallback = dup_count(argument),
                        .help = COUNT_HELP});
    if (argument->kind == KILN_PARAMETER_CONSTANT)
        return;
    add(layout,
        (KilnFieldSpec){KILN_SECTION_REFERENCE, kiln_address_new(settings, KILN_KEY_EXPECT, name),
                        g_strconcat("Expect ", name, NULL), .fallback = g_strdup("not checked"),
                        .help = "What it should hold afterwards: a formula such as a[i]+b[i], "
                                "a list, or @file.npy"});
    add(layout, (KilnFieldSpec){
                    KILN_SECTION_REFERENCE, kiln_address_new(settings, KILN_KEY_EXPECT_SUM, name),
                    g_strconcat("Sum of ", name, NULL), .fallback = g_strdup("not checked"),
                    .help = "What its elements should add up to, such as pi"});
}

static void add_argument(Layout *layout, const kiln_argument *argument)
{
    const bool is_local = argument->kind == KILN_PARAMETER_LOCAL;
    const bool is_single =
        argument->kind == KILN_PARAMETER_VALUE || argument->kind == KILN_PARAMETER_SAMPLER;
    const bool is_output = !argument->value && layout->signature->status == KILN_BUILT;
    add(layout,
        (KilnFieldSpec){
            KILN_SECTION_ARGUMENTS,
            kiln_address_new(layout->settings, is_local ? KILN_KEY_COUNT : KILN_KEY_ARG,
                             argument->name),
            g_strdup(argument->name),
            is_local ? g_strdup("local count")
                     : g_strconcat(argument->type, is_single ? "" : "[ ]", NULL),
            is_local ? dup_count(argument) : g_strdup(is_output ? "output" : argument->value),
            is_local    ? COUNT_HELP
            : is_single ? "A number, a formula such as n/2, or a vector such as [1,2,3,4]"
                        : VALUE_HELP,
            is_sample_output(layout, argument->name),
        });
    if (!is_local && !is_single && !layout->sample)
        add_array_fields(layout, argument);
}

static void add_by_address(Layout *layout, KilnSection section, char *address)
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
    return key <= KILN_KEY_CODE || key == KILN_KEY_DEVICE || key == KILN_KEY_EVERY;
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

GArray *kiln_form_layout(const kiln_experiment *settings, const kiln_result *signature)
{
    Layout layout = {g_array_new(FALSE, FALSE, sizeof(KilnFieldSpec)), settings, signature,
                     kiln_origin_sample(settings)};
    g_array_set_clear_func(layout.specs, clear_spec);
    for (size_t i = 0; i < G_N_ELEMENTS(fixed_fields); i++)
        add_fixed(&layout, &fixed_fields[i]);
    for (size_t i = 0; signature && i < signature->argument_count; i++)
        add_argument(&layout, &signature->arguments[i]);
    for (size_t i = 0; i < settings->step_count; i++)
        add_step(&layout, settings->steps[i]);
    add_leftovers(&layout);
    return layout.specs;
}

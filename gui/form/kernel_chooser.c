#include "gui/form/kernel_chooser.h"

#include "gui/form/choice.h"
#include "gui/look.h"
#include "gui/model/signal.h"
#include "model/experiment.h"
#include "samples/catalog.h"

struct _KilnKernelChooser {
    AdwBin parent;
    KilnChoice *kernel;
    KilnChoice *variant;
    GtkLabel *remark;
    KilnDocument *document;
    KilnBuilder *builder;
};

G_DEFINE_FINAL_TYPE(KilnKernelChooser, kiln_kernel_chooser, ADW_TYPE_BIN)

static const char *setting(KilnKernelChooser *self, kiln_key key)
{
    return kiln_experiment_text(kiln_document_get_settings(self->document), key, NULL);
}

/* A current name that is not on offer is shown all the same, at the end. */
static void fill(KilnChoice *choice, GPtrArray *names, const char *current)
{
    guint position = names->len;
    if (!g_ptr_array_find_with_equal_func(names, current, g_str_equal, &position))
        g_ptr_array_add(names, (void *)current);
    kiln_choice_fill(choice, names, position);
}

static void show_sample(KilnKernelChooser *self, const kiln_sample *sample)
{
    g_autoptr(GPtrArray) samples = g_ptr_array_new();
    while (kiln_sample_at(samples->len))
        g_ptr_array_add(samples, (void *)kiln_sample_name(kiln_sample_at(samples->len)));
    fill(self->kernel, samples, kiln_sample_name(sample));

    g_autoptr(GPtrArray) variants = g_ptr_array_new();
    while (kiln_sample_variant(sample, variants->len))
        g_ptr_array_add(variants, (void *)kiln_sample_variant(sample, variants->len));
    g_ptr_array_add(variants, (void *)"all");
    const char *variant = setting(self, KILN_KEY_VARIANT);
    fill(self->variant, variants, variant ? variant : "tuned");
}

static void show_own_kernels(KilnKernelChooser *self)
{
    const kiln_result *signature = kiln_builder_get_signature(self->builder);
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (size_t i = 0; signature && i < signature->kernel_count; i++)
        g_ptr_array_add(names, (void *)signature->kernels[i].name);
    const char *current = setting(self, KILN_KEY_KERNEL);
    if (!current && signature)
        current = g_strcmp0(signature->setting, "kernel") == 0 ? "Choose one" : signature->kernel;
    fill(self->kernel, names, current ? current : "None yet");
}

/* A sample's source holds several kernels, and an edit to any other changes nothing. */
static void show_launched_kernels(KilnKernelChooser *self, const kiln_sample *sample)
{
    const kiln_result *build = kiln_builder_get_signature(self->builder);
    const kiln_variant *variant =
        sample && build
            ? kiln_variant_choose(sample, setting(self, KILN_KEY_VARIANT), &build->device, NULL)
            : NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    for (size_t i = 0; variant && i < KILN_MAX_SAMPLE_STEPS && variant->steps[i].kernel; i++)
        g_string_append_printf(text, "%s%s()", i ? ", then " : "This variant launches ",
                               variant->steps[i].kernel);
    kiln_label_set_plain(self->remark, setting(self, KILN_KEY_KERNEL) ? "" : text->str);
    gtk_widget_set_visible(GTK_WIDGET(self->remark), sample != NULL);
}

static void refresh(KilnKernelChooser *self)
{
    const kiln_sample *sample = kiln_document_get_sample(self->document);
    const bool is_pipeline = kiln_document_get_settings(self->document)->step_count > 0;
    gtk_widget_set_visible(GTK_WIDGET(self), !is_pipeline);
    gtk_widget_set_visible(GTK_WIDGET(self->variant), sample != NULL);
    show_launched_kernels(self, sample);
    if (sample)
        show_sample(self, sample);
    else
        show_own_kernels(self);
}

/* A file of several kernels opens ready to run its first, and a lone kernel may be renamed. */
static void on_built(KilnKernelChooser *self)
{
    const kiln_result *result = kiln_builder_get_result(self->builder);
    if (result && result->kernel_count > 0 && g_strcmp0(result->setting, "kernel") == 0 &&
        !kiln_document_get_experiment_path(self->document) &&
        (!setting(self, KILN_KEY_KERNEL) || result->kernel_count == 1))
        kiln_document_set(self->document, "kernel",
                          result->kernel_count == 1 ? "" : result->kernels[0].name);
    refresh(self);
}

static void on_kernel_chosen(KilnKernelChooser *self, guint position)
{
    g_autofree char *name = g_strdup(kiln_choice_get_item(self->kernel, position));
    if (kiln_document_get_sample(self->document))
        gtk_widget_activate_action(GTK_WIDGET(self), "win.open-target", "^ay", name);
    else
        kiln_document_set(self->document, "kernel", name);
    refresh(self);
}

static void on_variant_chosen(KilnKernelChooser *self, guint position)
{
    g_autofree char *name = g_strdup(kiln_choice_get_item(self->variant, position));
    kiln_document_set(self->document, "variant", name);
}

void kiln_kernel_chooser_attach(KilnKernelChooser *self, KilnDocument *document,
                                KilnBuilder *builder)
{
    self->document = g_object_ref(document);
    self->builder = g_object_ref(builder);
    kiln_listen(document, "changed", refresh, self);
    kiln_listen(builder, "built", on_built, self);
}

static void dispose(GObject *object)
{
    KilnKernelChooser *self = KILN_KERNEL_CHOOSER(object);
    g_clear_object(&self->document);
    g_clear_object(&self->builder);
    G_OBJECT_CLASS(kiln_kernel_chooser_parent_class)->dispose(object);
}

static void kiln_kernel_chooser_class_init(KilnKernelChooserClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    g_type_ensure(KILN_TYPE_CHOICE);
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget, "/org/kiln/Kiln/form/kernel_chooser.ui");
    gtk_widget_class_bind_template_child(widget, KilnKernelChooser, kernel);
    gtk_widget_class_bind_template_child(widget, KilnKernelChooser, variant);
    gtk_widget_class_bind_template_child(widget, KilnKernelChooser, remark);
    gtk_widget_class_bind_template_callback(widget, on_kernel_chosen);
    gtk_widget_class_bind_template_callback(widget, on_variant_chosen);
}

static void kiln_kernel_chooser_init(KilnKernelChooser *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

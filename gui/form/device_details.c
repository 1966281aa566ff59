#include "gui/form/device_details.h"

#include "gui/look.h"
#include "workbench/peak/format.h"
#include "workbench/result/abilities.h"
#include "workbench/result/format.h"

struct _KilnDeviceDetails {
    AdwBin parent;
    AdwBin *limits;
    AdwBin *peak;
    GtkWidget *no_peak;
    GtkLabel *extensions;
};

G_DEFINE_FINAL_TYPE(KilnDeviceDetails, kiln_device_details, ADW_TYPE_BIN)

/* From a label and a value after it, over and over. */
static GtkWidget *new_grid(char **details)
{
    GtkGrid *grid = g_object_new(GTK_TYPE_GRID, "row-spacing", 6, "column-spacing", 18, NULL);
    for (int i = 0; details[i]; i++) {
        const bool is_value = i % 2;
        GtkLabel *label = g_object_new(GTK_TYPE_LABEL, "xalign", is_value ? 0.0 : 1.0, "yalign",
                                       0.0, "wrap", is_value, "max-width-chars", 32, NULL);
        kiln_label_set_plain(label, details[i]);
        kiln_widget_set_style(label, "dim-label", !is_value);
        gtk_grid_attach(grid, GTK_WIDGET(label), i % 2, i / 2, 1, 1);
    }
    return GTK_WIDGET(grid);
}

static GStrv all_details(const kiln_device *device, const kiln_abilities *abilities)
{
    g_auto(GStrv) limits = kiln_device_details(device);
    g_auto(GStrv) offers = kiln_abilities_details(abilities);
    g_autoptr(GStrvBuilder) all = g_strv_builder_new();
    g_strv_builder_addv(all, (const char **)limits);
    g_strv_builder_addv(all, (const char **)offers);
    return g_strv_builder_end(all);
}

void kiln_device_details_show(KilnDeviceDetails *self, const kiln_device_list *list,
                              const kiln_device *device)
{
    const kiln_abilities *abilities = kiln_device_list_abilities(list, device);
    g_auto(GStrv) limits = all_details(device, abilities);
    g_autofree char *names = kiln_abilities_names(abilities);
    kiln_label_set_plain(self->extensions, *names ? g_strdelimit(names, " ", '\n') : "None");
    g_autoptr(kiln_peak) peak = kiln_peak_load(device);
    g_auto(GStrv) figures = peak ? kiln_peak_details(peak) : NULL;
    adw_bin_set_child(self->limits, new_grid(limits));
    adw_bin_set_child(self->peak, peak ? new_grid(figures) : NULL);
    gtk_widget_set_visible(self->no_peak, peak == NULL);
}

/* So that the progress and Stop can be seen. */
static void on_measure_clicked(KilnDeviceDetails *self)
{
    gtk_popover_popdown(GTK_POPOVER(gtk_widget_get_ancestor(GTK_WIDGET(self), GTK_TYPE_POPOVER)));
}

static void kiln_device_details_class_init(KilnDeviceDetailsClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget, "/org/kiln/Kiln/form/device_details.ui");
    gtk_widget_class_bind_template_child(widget, KilnDeviceDetails, limits);
    gtk_widget_class_bind_template_child(widget, KilnDeviceDetails, peak);
    gtk_widget_class_bind_template_child(widget, KilnDeviceDetails, no_peak);
    gtk_widget_class_bind_template_child(widget, KilnDeviceDetails, extensions);
    gtk_widget_class_bind_template_callback(widget, on_measure_clicked);
}

static void kiln_device_details_init(KilnDeviceDetails *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

#include "gui/inside/local_panel.h"

#include "gui/plots/plot_area.h"
#include "workbench/plot/inside_charts.h"

struct _KilnLocalPanel {
    AdwBin parent;
    KilnPlotArea *area;
    GtkWidget *corner;
    GtkDropDown *array_list;
    GtkStringList *array_names;
    const kiln_trace *trace; /* NULL while the list is being filled, too */
    size_t phases;
};

G_DEFINE_FINAL_TYPE(KilnLocalPanel, kiln_local_panel, ADW_TYPE_BIN)

static void draw(KilnLocalPanel *self)
{
    if (!self->trace)
        return;
    if (self->phases > self->trace->phase_count)
        kiln_plot_area_say(self->area, "Local memory was not recorded this far.");
    else
        kiln_plot_area_show(self->area,
                            kiln_chart_local_memory(self->trace,
                                                    gtk_drop_down_get_selected(self->array_list),
                                                    self->phases));
}

static size_t phases_after(const kiln_trace *trace, size_t step)
{
    const size_t barriers = trace->steps[step].barriers;
    const bool has_more = trace->phase_count > barriers && trace->phases[barriers].write_count > 0;
    return barriers + (step + 1 == trace->step_count && has_more);
}

void kiln_local_panel_go_to(KilnLocalPanel *self, size_t step)
{
    if (!self->trace || phases_after(self->trace, step) == self->phases)
        return;
    self->phases = phases_after(self->trace, step);
    draw(self);
}

void kiln_local_panel_show(KilnLocalPanel *self, const kiln_trace *trace, size_t step)
{
    const guint earlier = gtk_drop_down_get_selected(self->array_list);
    self->trace = NULL;
    gtk_string_list_splice(self->array_names, 0,
                           g_list_model_get_n_items(G_LIST_MODEL(self->array_names)), NULL);
    for (size_t i = 0; i < trace->local_count; i++)
        gtk_string_list_take(self->array_names, g_utf8_make_valid(trace->locals[i].name, -1));
    gtk_drop_down_set_selected(self->array_list, earlier < trace->local_count ? earlier : 0);
    gtk_widget_set_visible(GTK_WIDGET(self->array_list), trace->local_count > 1);
    gtk_widget_set_visible(GTK_WIDGET(self), trace->local_count > 0);
    self->trace = trace->local_count > 0 ? trace : NULL;
    self->phases = phases_after(trace, step);
    draw(self);
}

static void on_save(KilnLocalPanel *self)
{
    gtk_widget_activate_action(GTK_WIDGET(self->area), "plot.save", NULL);
}

static void kiln_local_panel_class_init(KilnLocalPanelClass *class)
{
    g_type_ensure(KILN_TYPE_PLOT_AREA);
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget, "/org/kiln/Kiln/inside/local_panel.ui");
    gtk_widget_class_bind_template_child(widget, KilnLocalPanel, area);
    gtk_widget_class_bind_template_child(widget, KilnLocalPanel, corner);
    gtk_widget_class_bind_template_child(widget, KilnLocalPanel, array_list);
    gtk_widget_class_bind_template_child(widget, KilnLocalPanel, array_names);
    gtk_widget_class_bind_template_callback(widget, draw);
    gtk_widget_class_bind_template_callback(widget, on_save);
}

static void kiln_local_panel_init(KilnLocalPanel *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    kiln_plot_area_keep_clear(self->area, self->corner);
}

#include "gui/inside/profile_view.h"

#include "gui/inside/cost_summary.h"
#include "gui/inside/request_panel.h"
#include "gui/model/signal.h"

struct _KilnProfileView {
    AdwBin parent;
    KilnRequestPanel *first_panel;
    KilnRequestPanel *second_panel;
    KilnCostSummary *summary;
    KilnRival *rival;
    GtkWidget *close_button;
    KilnInspector *first;
    const kiln_cost_finding *finding; /* that was chosen, if its line has no picture */
};

G_DEFINE_FINAL_TYPE(KilnProfileView, kiln_profile_view, ADW_TYPE_BIN)

static guint changed_signal;

KilnInspector *kiln_profile_view_get_second(KilnProfileView *self)
{
    return kiln_rival_get_inspector(self->rival);
}

static void align_second(KilnProfileView *self)
{
    kiln_request_panel_choose_like(self->second_panel,
                                   kiln_request_panel_get_access(self->first_panel));
}

static void arrange(KilnProfileView *self)
{
    KilnInspector *second = kiln_profile_view_get_second(self);
    KilnOutcome *first = kiln_inspector_get_outcome(self->first);
    const bool is_pair = kiln_inspector_is_busy(second) || kiln_inspector_get_outcome(second);
    gtk_widget_set_visible(GTK_WIDGET(self->second_panel), is_pair);
    gtk_widget_set_visible(GTK_WIDGET(self->summary), !is_pair);
    gtk_box_set_homogeneous(GTK_BOX(adw_bin_get_child(ADW_BIN(self))), is_pair);
    kiln_request_panel_set_tag(self->first_panel,
                               is_pair && first ? kiln_profile_get_name(first) : NULL);
}

static void on_second_changed(KilnProfileView *self, KilnInspector *second)
{
    KilnOutcome *profile = kiln_inspector_get_outcome(second);
    kiln_request_panel_set_tag(self->second_panel, kiln_rival_get_name(self->rival));
    if (kiln_outcome_get_costs(profile))
        kiln_request_panel_show(self->second_panel, profile);
    else
        kiln_request_panel_say(self->second_panel,
                               profile ? kiln_outcome_get_result(profile)->message : "Profiling…");
    align_second(self);
    arrange(self);
}

static void on_recorded(KilnProfileView *self, KilnOutcome *profile)
{
    self->finding = NULL;
    if (!kiln_outcome_get_costs(profile))
        return;
    kiln_request_panel_show(self->first_panel, profile);
    kiln_cost_summary_show(self->summary, profile);
    arrange(self);
}

static void on_access_chosen(KilnProfileView *self)
{
    self->finding = NULL;
    align_second(self);
    g_signal_emit(self, changed_signal, 0);
}

static void on_finding_chosen(KilnProfileView *self, const kiln_cost_finding *finding)
{
    const bool has_picture = kiln_request_panel_choose_line(self->first_panel, finding->file,
                                                            finding->line, finding->array);
    self->finding = has_picture ? NULL : finding;
    g_signal_emit(self, changed_signal, 0);
}

static void on_close(KilnProfileView *self)
{
    gtk_widget_grab_focus(GTK_WIDGET(self->rival));
    kiln_rival_dismiss(self->rival);
}

size_t kiln_profile_view_get_line(KilnProfileView *self, const char *file)
{
    const kiln_access_cost *access = kiln_request_panel_get_access(self->first_panel);
    if (self->finding)
        return g_strcmp0(self->finding->file, file) == 0 ? self->finding->line : 0;
    return access && g_str_equal(access->file, file) ? access->line : 0;
}

void kiln_profile_view_choose_line(KilnProfileView *self, const char *file, size_t line)
{
    if (line != kiln_profile_view_get_line(self, file))
        kiln_request_panel_choose_line(self->first_panel, file, line, NULL);
}

void kiln_profile_view_attach(KilnProfileView *self, KilnDocument *document, KilnBuilder *builder,
                              KilnRunner *runner, KilnInspector *inspector)
{
    self->first = g_object_ref(inspector);
    kiln_rival_attach(self->rival, document, builder, runner, inspector);
    kiln_listen(inspector, "recorded", on_recorded, self);
    kiln_listen(kiln_profile_view_get_second(self), "changed", on_second_changed, self);
}

static void dispose(GObject *object)
{
    g_clear_object(&KILN_PROFILE_VIEW(object)->first);
    G_OBJECT_CLASS(kiln_profile_view_parent_class)->dispose(object);
}

static void kiln_profile_view_class_init(KilnProfileViewClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    changed_signal = kiln_signal_new("changed", class, G_TYPE_NONE);
    g_type_ensure(KILN_TYPE_REQUEST_PANEL);
    g_type_ensure(KILN_TYPE_COST_SUMMARY);
    g_type_ensure(KILN_TYPE_RIVAL);
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget, "/org/kiln/Kiln/inside/profile_view.ui");
    gtk_widget_class_bind_template_child(widget, KilnProfileView, first_panel);
    gtk_widget_class_bind_template_child(widget, KilnProfileView, second_panel);
    gtk_widget_class_bind_template_child(widget, KilnProfileView, summary);
    gtk_widget_class_bind_template_child(widget, KilnProfileView, rival);
    gtk_widget_class_bind_template_child(widget, KilnProfileView, close_button);
    gtk_widget_class_bind_template_callback(widget, on_access_chosen);
    gtk_widget_class_bind_template_callback(widget, on_finding_chosen);
    gtk_widget_class_bind_template_callback(widget, on_close);
}

static void kiln_profile_view_init(KilnProfileView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    kiln_request_panel_add_control(self->first_panel, GTK_WIDGET(self->rival));
    kiln_request_panel_add_control(self->second_panel, self->close_button);
}

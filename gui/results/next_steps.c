#include "gui/results/next_steps.h"

#include "base/error.h"
#include "model/result.h"

struct _KilnNextSteps {
    AdwBin parent;
    GtkWidget *check_button;
    GtkWidget *setting_button;
    GtkWidget *profile_button;
    GtkWidget *stress_button;
    GtkButton *case_button;
    GtkWidget *trace_button;
    GtkWidget *restore_button;
    KilnDocument *document;
    KilnStresser *stresser;
    KilnOutcome *outcome;
};

G_DEFINE_FINAL_TYPE(KilnNextSteps, kiln_next_steps, ADW_TYPE_BIN)

static bool checker_may_explain(kiln_status status)
{
    return status == KILN_CRASHED || status == KILN_OVERRUN || kiln_status_is_mismatch(status);
}

static void offer_causes(KilnNextSteps *self)
{
    const kiln_result *result = self->outcome ? kiln_outcome_get_result(self->outcome) : NULL;
    const bool asks = result && result->setting &&
                      (result->status == KILN_INCONCLUSIVE ||
                       (result->status == KILN_REFUSED &&
                        kiln_result_extras(result)->cause == KILN_CAUSE_REFERENCE));
    const bool is_costly = result && kiln_result_extras(result)->cause == KILN_CAUSE_LIMIT;
    gtk_widget_set_visible(self->setting_button, asks && !is_costly);
    gtk_widget_set_visible(self->profile_button, is_costly);
    gtk_widget_set_visible(self->check_button, result && !asks && !is_costly &&
                                                   !kiln_outcome_is_check(self->outcome) &&
                                                   checker_may_explain(result->status));
}

static void offer_harder_cases(KilnNextSteps *self)
{
    KilnOutcome *run = self->outcome;
    const bool is_at_rest = run && run != kiln_stresser_get_subject(self->stresser);
    const kiln_stress *finding = is_at_rest ? kiln_stresser_get_finding(self->stresser, run) : NULL;
    gtk_widget_set_visible(self->stress_button,
                           is_at_rest && !finding && kiln_stresser_recommends(self->stresser, run));
    gtk_widget_set_visible(GTK_WIDGET(self->case_button), kiln_stress_has_failing_case(finding));
    gtk_widget_set_visible(self->trace_button, kiln_stress_has_failing_case(finding));
    gtk_button_set_label(self->case_button,
                         finding && finding->needs_checker ? "Check That Case" : "Run That Case");
    gtk_widget_set_visible(self->restore_button, kiln_document_holds_case(self->document));
}

void kiln_next_steps_offer(KilnNextSteps *self, KilnOutcome *outcome)
{
    g_set_object(&self->outcome, outcome);
    offer_causes(self);
    offer_harder_cases(self);
}

static void on_show_setting(KilnNextSteps *self)
{
    gtk_widget_activate_action(GTK_WIDGET(self), "win.show-setting", "s",
                               kiln_outcome_get_result(self->outcome)->setting);
}

static void on_try_case(KilnNextSteps *self)
{
    const kiln_stress *finding = kiln_stresser_get_finding(self->stresser, self->outcome);
    const char *action = finding->needs_checker ? "win.check" : "win.run";
    kiln_document_try_case(self->document, finding->experiment);
    gtk_widget_activate_action(GTK_WIDGET(self), action, NULL);
}

static void on_restore(KilnNextSteps *self)
{
    kiln_document_restore_settings(self->document);
}

void kiln_next_steps_attach(KilnNextSteps *self, KilnDocument *document, KilnStresser *stresser)
{
    self->document = g_object_ref(document);
    self->stresser = g_object_ref(stresser);
}

static void dispose(GObject *object)
{
    KilnNextSteps *self = KILN_NEXT_STEPS(object);
    g_clear_object(&self->outcome);
    g_clear_object(&self->stresser);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(kiln_next_steps_parent_class)->dispose(object);
}

static void kiln_next_steps_class_init(KilnNextStepsClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget, "/org/kiln/Kiln/results/next_steps.ui");
    gtk_widget_class_bind_template_child(widget, KilnNextSteps, check_button);
    gtk_widget_class_bind_template_child(widget, KilnNextSteps, setting_button);
    gtk_widget_class_bind_template_child(widget, KilnNextSteps, profile_button);
    gtk_widget_class_bind_template_child(widget, KilnNextSteps, trace_button);
    gtk_widget_class_bind_template_child(widget, KilnNextSteps, stress_button);
    gtk_widget_class_bind_template_child(widget, KilnNextSteps, case_button);
    gtk_widget_class_bind_template_child(widget, KilnNextSteps, restore_button);
    gtk_widget_class_bind_template_callback(widget, on_show_setting);
    gtk_widget_class_bind_template_callback(widget, on_try_case);
    gtk_widget_class_bind_template_callback(widget, on_restore);
}

static void kiln_next_steps_init(KilnNextSteps *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

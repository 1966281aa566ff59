#include "gui/inside/trace_view.h"

#include "gui/inside/landmarks.h"
#include "gui/inside/local_panel.h"
#include "gui/inside/step_bar.h"
#include "gui/inside/step_details.h"
#include "gui/look.h"
#include "gui/model/signal.h"
#include "gui/toasts.h"
#include "workbench/inside/words.h"

struct _KilnTraceView {
    AdwBin parent;
    KilnLocalPanel *local_panel;
    GtkWidget *column;
    GtkLabel *reason;
    GtkLabel *warning;
    KilnStepDetails *step_details;
    GtkLabel *launch;
    GtkWidget *back_button;
    GtkEditable *item_entry;
    KilnStepBar *step_bar;
    KilnDocument *document;
    KilnTrail *trail;
    KilnOutcome *first, *shown; /* which the parts point into, even once the trail has let go */
};

G_DEFINE_FINAL_TYPE(KilnTraceView, kiln_trace_view, ADW_TYPE_BIN)

static guint changed_signal;

static const kiln_trace *trace_of(const KilnVisit *visit)
{
    return kiln_outcome_get_trace(visit->outcome);
}

static void on_stepped(KilnTraceView *self)
{
    KilnVisit *visit = kiln_trail_get_last(self->trail);
    if (!visit)
        return;
    g_autofree char *file = kiln_document_dup_source_name(self->document);
    visit->step = kiln_step_bar_get_step(self->step_bar);
    /* The rows are about to go, and the keys must still step. */
    if (gtk_widget_get_focus_child(GTK_WIDGET(self->step_details)))
        kiln_step_bar_focus(self->step_bar);
    kiln_step_details_show(self->step_details, kiln_outcome_get_result(visit->outcome), visit->step,
                           file);
    kiln_local_panel_go_to(self->local_panel, visit->step);
    g_signal_emit(self, changed_signal, 0);
}

static void show_launch(KilnTraceView *self, const kiln_result *result)
{
    const kiln_trace *trace = kiln_result_trace(result);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "Work-item %s of %s", kiln_format_item(trace, trace->who.item).text,
                    trace->who.kernel);
    if (trace->who.launch > 0)
        g_string_append_printf(text, ", launch %zu", trace->who.launch + 1);
    g_string_append_printf(text, ", in work-group %s.", kiln_format_item(trace, trace->group).text);
    g_string_append_printf(text, " Simulated with a range of %s",
                           kiln_format_sizes(trace->global).text);
    g_string_append_printf(text, " in groups of %s.", kiln_format_sizes(trace->local).text);
    g_autofree char *disagreement = kiln_trail_dup_disagreement(self->trail);
    g_autoptr(GString) notes = g_string_new(disagreement);
    for (size_t i = 0; i < result->note_count; i++)
        g_string_append_printf(trace->is_partial ? notes : text, " %s", result->notes[i]);
    kiln_label_set_plain(self->launch, text->str);
    kiln_label_set_plain(self->warning, g_strchug(notes->str));
    gtk_widget_set_visible(GTK_WIDGET(self->warning), notes->len > 0);
}

/* An element that nobody wrote has only its message to say so. */
static void show_reason(KilnTraceView *self)
{
    const KilnVisit *first = kiln_trail_get_first(self->trail);
    const bool is_unwritten = trace_of(first)->element && trace_of(first)->writes == 0;
    g_autofree char *text =
        g_strjoin(" ", kiln_trail_get_reason(self->trail),
                  is_unwritten ? kiln_outcome_get_result(first->outcome)->message : NULL, NULL);
    kiln_label_set_plain(self->reason, g_strstrip(text));
    gtk_widget_set_visible(GTK_WIDGET(self->reason), *text);
}

/* What was typed there stays only while its trace is being taken. */
static void show_item(KilnTraceView *self)
{
    if (!self->shown || kiln_inspector_is_busy(kiln_trail_get_inspector(self->trail)))
        return;
    const kiln_trace *trace = kiln_outcome_get_trace(self->shown);
    gtk_editable_set_text(self->item_entry, kiln_format_item(trace, trace->who.item).text);
}

static void on_moved(KilnTraceView *self)
{
    const KilnVisit *visit = kiln_trail_get_last(self->trail);
    const kiln_trace *trace = trace_of(visit);
    if (gtk_widget_get_focus_child(GTK_WIDGET(self)) &&
        !gtk_widget_get_focus_child(GTK_WIDGET(self->item_entry)))
        kiln_step_bar_focus(self->step_bar);
    g_set_object(&self->first, kiln_trail_get_first(self->trail)->outcome);
    g_set_object(&self->shown, visit->outcome);
    show_reason(self);
    show_launch(self, kiln_outcome_get_result(visit->outcome));
    show_item(self);
    gtk_widget_set_sensitive(self->back_button, kiln_trail_can_go_back(self->trail));
    gtk_widget_set_hexpand(self->column, trace->local_count == 0);
    kiln_widget_set_style(self->column, "alone", trace->local_count == 0);
    kiln_step_details_set_wide(self->step_details, trace->local_count == 0);
    kiln_step_details_show_writers(self->step_details, trace_of(kiln_trail_get_first(self->trail)));
    kiln_local_panel_show(self->local_panel, trace, visit->step);
    kiln_step_bar_show(self->step_bar, trace, visit->step, visit->goal);
    on_stepped(self);
}

static void on_refused(KilnTraceView *self, KilnOutcome *refusal)
{
    kiln_notify(self, kiln_outcome_get_result(refusal)->message);
}

static void on_item_entered(KilnTraceView *self)
{
    const kiln_work_item *now = &trace_of(kiln_trail_get_last(self->trail))->who;
    kiln_trace_request request = {.who = {now->kernel, now->step, .launch = now->launch}};
    kiln_pool pool = {0};
    kiln_error error;
    if (kiln_trace_parse_item(gtk_editable_get_text(self->item_entry), &pool, &request, &error))
        kiln_trail_switch(self->trail, &request.who);
    else
        kiln_notify(self, error.message);
    kiln_pool_clear(&pool);
}

static void on_access_chosen(KilnTraceView *self, const kiln_traced_access *read)
{
    kiln_trail_follow(self->trail, &read->writer, read);
}

static void on_writer_chosen(KilnTraceView *self, const kiln_writer *writer)
{
    kiln_trail_follow(self->trail, writer, NULL);
}

static gboolean go_back(GtkWidget *widget, G_GNUC_UNUSED GVariant *arguments,
                        G_GNUC_UNUSED void *data)
{
    kiln_trail_go_back(KILN_TRACE_VIEW(widget)->trail);
    return TRUE;
}

static void on_back(KilnTraceView *self)
{
    kiln_trail_go_back(self->trail);
}

void kiln_trace_view_choose_line(KilnTraceView *self, const char *file, size_t line)
{
    const KilnVisit *visit = kiln_trail_get_last(self->trail);
    const size_t found = visit ? kiln_trace_find_line(trace_of(visit), file, line, visit->step) : 0;
    if (found)
        kiln_step_bar_go_to(self->step_bar, found - 1);
}

void kiln_trace_view_attach(KilnTraceView *self, KilnDocument *document, KilnTrail *trail)
{
    self->document = g_object_ref(document);
    self->trail = g_object_ref(trail);
    kiln_listen(trail, "moved", on_moved, self);
    kiln_listen(trail, "refused", on_refused, self);
    kiln_listen(kiln_trail_get_inspector(trail), "changed", show_item, self);
}

void kiln_trace_view_focus(KilnTraceView *self)
{
    kiln_step_bar_focus(self->step_bar);
}

static void dispose(GObject *object)
{
    KilnTraceView *self = KILN_TRACE_VIEW(object);
    g_clear_object(&self->shown);
    g_clear_object(&self->first);
    g_clear_object(&self->trail);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(kiln_trace_view_parent_class)->dispose(object);
}

static void kiln_trace_view_class_init(KilnTraceViewClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    changed_signal = kiln_signal_new("changed", class, G_TYPE_NONE);
    g_type_ensure(KILN_TYPE_LOCAL_PANEL);
    g_type_ensure(KILN_TYPE_STEP_DETAILS);
    g_type_ensure(KILN_TYPE_STEP_BAR);
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_add_binding(widget, GDK_KEY_Left, GDK_ALT_MASK, go_back, NULL);
    gtk_widget_class_set_template_from_resource(widget, "/org/kiln/Kiln/inside/trace_view.ui");
    gtk_widget_class_bind_template_child(widget, KilnTraceView, local_panel);
    gtk_widget_class_bind_template_child(widget, KilnTraceView, column);
    gtk_widget_class_bind_template_child(widget, KilnTraceView, reason);
    gtk_widget_class_bind_template_child(widget, KilnTraceView, warning);
    gtk_widget_class_bind_template_child(widget, KilnTraceView, step_details);
    gtk_widget_class_bind_template_child(widget, KilnTraceView, launch);
    gtk_widget_class_bind_template_child(widget, KilnTraceView, back_button);
    gtk_widget_class_bind_template_child(widget, KilnTraceView, item_entry);
    gtk_widget_class_bind_template_child(widget, KilnTraceView, step_bar);
    gtk_widget_class_bind_template_callback(widget, on_stepped);
    gtk_widget_class_bind_template_callback(widget, on_item_entered);
    gtk_widget_class_bind_template_callback(widget, on_access_chosen);
    gtk_widget_class_bind_template_callback(widget, on_writer_chosen);
    gtk_widget_class_bind_template_callback(widget, on_back);
}

static void kiln_trace_view_init(KilnTraceView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    kiln_step_bar_take_keys(self->step_bar, GTK_WIDGET(self));
}

#include "gui/results/messages_page.h"

#include "gui/model/signal.h"
#include "gui/results/log_page.h"
#include "gui/results/text_page.h"
#include "model/result.h"

#define PRINTED_HINT "What a kernel prints with printf() appears here, from one run."

struct _KilnMessagesPage {
    AdwBin parent;
    GtkStack *parts;
    KilnLogPage *log_page;
    KilnLogPage *findings_page;
    KilnTextPage *printed_page;
    KilnTextPage *code_page;
    KilnDocument *document;
    KilnBuilder *builder;
    KilnOutcome *run;
    KilnOutcome *check;
    bool log_is_runs; /* and not the background build's */
};

G_DEFINE_FINAL_TYPE(KilnMessagesPage, kiln_messages_page, ADW_TYPE_BIN)

static guint changed_signal;

bool kiln_messages_page_choose(KilnMessagesPage *self, const char *part)
{
    GtkWidget *child = gtk_stack_get_child_by_name(self->parts, part);
    if (child)
        gtk_stack_set_visible_child(self->parts, child);
    return child != NULL;
}

bool kiln_messages_page_has_chosen(KilnMessagesPage *self, const char *part)
{
    return g_strcmp0(gtk_stack_get_visible_child_name(self->parts), part) == 0;
}

KilnOutcome *kiln_messages_page_get_check(KilnMessagesPage *self)
{
    return self->check;
}

KilnOutcome *kiln_messages_page_get_subject(KilnMessagesPage *self)
{
    if (kiln_messages_page_has_chosen(self, "findings"))
        return self->check;
    const bool shows_build = kiln_messages_page_has_chosen(self, "code") ||
                             (kiln_messages_page_has_chosen(self, "log") && !self->log_is_runs);
    return shows_build ? NULL : self->run;
}

static bool has_news(KilnMessagesPage *self, void *part)
{
    return gtk_stack_page_get_needs_attention(gtk_stack_get_page(self->parts, part));
}

bool kiln_messages_page_needs_attention(KilnMessagesPage *self)
{
    return has_news(self, self->log_page) || has_news(self, self->printed_page);
}

static void set_news(KilnMessagesPage *self, void *part, bool has_any)
{
    gtk_stack_page_set_needs_attention(gtk_stack_get_page(self->parts, part), has_any);
    g_signal_emit(self, changed_signal, 0);
}

static void show_log(KilnMessagesPage *self, const kiln_result *result, bool is_runs)
{
    g_autofree char *source_name = kiln_document_dup_source_name(self->document);
    self->log_is_runs = is_runs;
    kiln_log_page_show(self->log_page, result, source_name);
    set_news(self, self->log_page, result && result->diagnostic_count > 0);
}

/* So that the tab's dot leads to what it stands for. */
static void turn_to_news(KilnMessagesPage *self)
{
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)) && kiln_messages_page_needs_attention(self))
        kiln_messages_page_choose(self, has_news(self, self->printed_page) ? "printed" : "log");
}

void kiln_messages_page_show_run(KilnMessagesPage *self, KilnOutcome *run)
{
    const kiln_result *result = kiln_outcome_get_result(run);
    const char *printed = kiln_result_extras(result)->printed;
    g_set_object(&self->run, run);
    kiln_text_page_show(self->printed_page, printed, PRINTED_HINT);
    set_news(self, self->printed_page, *printed);
    show_log(self, result, true);
    turn_to_news(self);
}

void kiln_messages_page_show_check(KilnMessagesPage *self, KilnOutcome *check)
{
    g_autofree char *source_name = kiln_document_dup_source_name(self->document);
    const kiln_result *result = check ? kiln_outcome_get_result(check) : NULL;
    g_set_object(&self->check, check);
    kiln_log_page_show_findings(self->findings_page, result, source_name);
    set_news(self, self->findings_page, result && result->diagnostic_count > 0);
}

static void show_driver_code(KilnMessagesPage *self, const kiln_result *build)
{
    const char *hint = !build                        ? "Building…"
                       : build->note_count           ? build->notes[build->note_count - 1]
                       : build->status == KILN_BUILT ? "This driver does not give out its code."
                                                     : build->message;
    kiln_text_page_show(self->code_page, build ? kiln_result_extras(build)->driver_code : NULL,
                        hint);
}

static void on_built(KilnMessagesPage *self)
{
    const kiln_result *build = kiln_builder_get_result(self->builder);
    show_log(self, build, false);
    turn_to_news(self);
    if (gtk_widget_get_mapped(GTK_WIDGET(self->code_page)))
        show_driver_code(self, build);
}

static void on_code_mapped(KilnMessagesPage *self)
{
    kiln_builder_want_driver_code(self->builder, true);
    show_driver_code(self, NULL);
}

static void on_code_unmapped(KilnMessagesPage *self)
{
    if (self->builder)
        kiln_builder_want_driver_code(self->builder, false);
}

static void on_part_chosen(KilnMessagesPage *self)
{
    if (self->builder)
        g_signal_emit(self, changed_signal, 0);
}

char *kiln_messages_page_dup_text(KilnMessagesPage *self)
{
    GtkWidget *part = gtk_stack_get_visible_child(self->parts);
    return KILN_IS_LOG_PAGE(part) ? kiln_log_page_dup_text(KILN_LOG_PAGE(part))
                                  : kiln_text_page_dup_text(KILN_TEXT_PAGE(part));
}

void kiln_messages_page_attach(KilnMessagesPage *self, KilnDocument *document, KilnBuilder *builder)
{
    self->document = g_object_ref(document);
    self->builder = g_object_ref(builder);
    kiln_text_page_show(self->printed_page, NULL, PRINTED_HINT);
    kiln_listen(builder, "built", on_built, self);
    kiln_listen(self->code_page, "map", on_code_mapped, self);
    kiln_listen(self->code_page, "unmap", on_code_unmapped, self);
    kiln_listen(self->parts, "notify::visible-child", on_part_chosen, self);
}

static void dispose(GObject *object)
{
    KilnMessagesPage *self = KILN_MESSAGES_PAGE(object);
    g_clear_object(&self->run);
    g_clear_object(&self->check);
    g_clear_object(&self->builder);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(kiln_messages_page_parent_class)->dispose(object);
}

static void kiln_messages_page_class_init(KilnMessagesPageClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    changed_signal = kiln_signal_new("changed", class, G_TYPE_NONE);
    g_type_ensure(KILN_TYPE_LOG_PAGE);
    g_type_ensure(KILN_TYPE_TEXT_PAGE);
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget, "/org/kiln/Kiln/results/messages_page.ui");
    gtk_widget_class_bind_template_child(widget, KilnMessagesPage, parts);
    gtk_widget_class_bind_template_child(widget, KilnMessagesPage, log_page);
    gtk_widget_class_bind_template_child(widget, KilnMessagesPage, findings_page);
    gtk_widget_class_bind_template_child(widget, KilnMessagesPage, printed_page);
    gtk_widget_class_bind_template_child(widget, KilnMessagesPage, code_page);
}

static void kiln_messages_page_init(KilnMessagesPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

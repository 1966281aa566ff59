#include "gui/results/verdict_bar.h"

#include "gui/look.h"
#include "workbench/format.h"

struct _KilnVerdictBar {
    AdwBin parent;
    GtkStack *stack;
    GtkImage *icon;
    GtkLabel *verdict;
    GtkLabel *details;
    GtkWidget *check_button;
    GtkLabel *stage;
    GtkProgressBar *progress;
};

G_DEFINE_FINAL_TYPE(KilnVerdictBar, kiln_verdict_bar, ADW_TYPE_BIN)

static char *dup_details(const kiln_result *result)
{
    GString *details = g_string_new(NULL);
    for (size_t i = 0; i < result->output_count; i++)
        if (result->outputs[i].text)
            g_string_append_printf(details, "%s reads “%s”. ", result->outputs[i].name,
                                   kiln_format_excerpt(result->outputs[i].text).text);
    g_string_append(details, result->message);
    for (size_t i = 0; i < result->note_count; i++)
        g_string_append_printf(details, " %s", result->notes[i]);
    return g_strdelimit(g_string_free(details, FALSE), "\r\n", ' ');
}

static void show(KilnVerdictBar *self, KilnLook look, const char *verdict,
                 const kiln_result *result)
{
    g_autofree char *details = dup_details(result);
    kiln_image_set_look(self->icon, look);
    kiln_label_set_plain(self->verdict, verdict);
    kiln_label_set_plain(self->details, details);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->details), gtk_label_get_text(self->details));
}

void kiln_verdict_bar_show_result(KilnVerdictBar *self, const kiln_result *result)
{
    /* A failure's message is too long for a headline, so it goes below as a success's does. */
    g_autofree char *verdict = kiln_status_is_success(result->status)
                                   ? kiln_result_verdict(result)
                                   : g_strdup(kiln_status_title(result->status));
    show(self, kiln_status_look(result->status), verdict, result);
    gtk_widget_set_visible(self->check_button, result->status == KILN_CRASHED ||
                                                   result->status == KILN_OVERRUN ||
                                                   result->status == KILN_WRONG);
}

void kiln_verdict_bar_show_check(KilnVerdictBar *self, const kiln_result *check)
{
    const bool is_clean = kiln_status_is_success(check->status);
    const char *verdict = is_clean                            ? "No faults found"
                          : check->status == KILN_UNSUPPORTED ? "Not checked"
                                                              : kiln_status_title(check->status);
    show(self, kiln_status_look(is_clean ? KILN_VERIFIED : check->status), verdict, check);
    gtk_widget_hide(self->check_button);
}

void kiln_verdict_bar_show_progress(KilnVerdictBar *self, const KilnProgress *progress)
{
    gtk_stack_set_visible_child_name(self->stack, progress->total ? "progress" : "verdict");
    const char *stage = kiln_stage_name(progress->stage);
    g_autofree char *text =
        progress->checking ? g_strdup("Checking in a simulator…")
        : progress->total > 1
            ? g_strdup_printf("Run %u of %u · %s…", progress->done + 1, progress->total, stage)
            : g_strconcat(stage, "…", NULL);
    kiln_label_set_plain(self->stage, text);
    gtk_progress_bar_set_fraction(self->progress, progress->fraction);
}

static void kiln_verdict_bar_class_init(KilnVerdictBarClass *class)
{
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget, "/org/kiln/Kiln/results/verdict_bar.ui");
    gtk_widget_class_bind_template_child(widget, KilnVerdictBar, stack);
    gtk_widget_class_bind_template_child(widget, KilnVerdictBar, icon);
    gtk_widget_class_bind_template_child(widget, KilnVerdictBar, verdict);
    gtk_widget_class_bind_template_child(widget, KilnVerdictBar, details);
    gtk_widget_class_bind_template_child(widget, KilnVerdictBar, check_button);
    gtk_widget_class_bind_template_child(widget, KilnVerdictBar, stage);
    gtk_widget_class_bind_template_child(widget, KilnVerdictBar, progress);
}

static void kiln_verdict_bar_init(KilnVerdictBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

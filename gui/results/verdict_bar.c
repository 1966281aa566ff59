#include "gui/results/verdict_bar.h"

#include "base/error.h"
#include "gui/look.h"
#include "workbench/peak/explain.h"
#include "workbench/peak/format.h"
#include "workbench/result/format.h"

struct _KilnVerdictBar {
    AdwBin parent;
    GtkStack *stack;
    GtkImage *icon;
    GtkLabel *verdict;
    GtkLabel *why;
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

/* A headline wraps at its dots alone, so that no figure is parted from its unit. */
static void keep_parts_whole(GtkLabel *headline)
{
    static const char dot[] = " · ";
    const char *text = gtk_label_get_text(headline);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    for (const char *at = text; (at = strstr(at, dot));) {
        at += strlen(dot);
        const char *end = strstr(at, dot);
        PangoAttribute *whole = pango_attr_allow_breaks_new(FALSE);
        whole->start_index = (guint)(at - text);
        whole->end_index = (guint)(end ? end - text : (ptrdiff_t)strlen(text));
        pango_attr_list_insert(attributes, whole);
    }
    gtk_label_set_attributes(headline, attributes);
}

static void show(KilnVerdictBar *self, KilnLook look, const char *verdict, const char *details)
{
    kiln_image_set_look(self->icon, look);
    kiln_label_set_plain(self->verdict, verdict);
    keep_parts_whole(self->verdict);
    gtk_widget_hide(GTK_WIDGET(self->why));
    kiln_label_set_plain(self->details, details);
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->details), gtk_label_get_text(self->details));
}

static void show_why(KilnVerdictBar *self, const kiln_result *result)
{
    g_autofree char *why = kiln_explain(result);
    g_autofree char *share = kiln_share_explain(result);
    kiln_label_set_plain(self->why, why ? why : "");
    gtk_widget_set_tooltip_text(GTK_WIDGET(self->why), share ? g_strchomp(share) : NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->why), why != NULL);
}

/* It names the run: after a comparison, that is seldom the kernel in the editor. */
static char *dup_run_details(KilnOutcome *run)
{
    const kiln_result *result = kiln_outcome_get_result(run);
    const guint number = kiln_outcome_get_number(run);
    g_autofree char *details = dup_details(result);
    if (number == 0 || !*result->kernel)
        return g_steal_pointer(&details);
    return g_strdup_printf("#%u %s%s%s: %s", number, result->kernel, result->variant ? " · " : "",
                           result->variant ? result->variant : "", details);
}

void kiln_verdict_bar_show_run(KilnVerdictBar *self, KilnOutcome *run)
{
    const kiln_result *result = kiln_outcome_get_result(run);
    /* A failure's message is too long for a headline, so it goes below as a success's does. */
    g_autofree char *verdict = kiln_status_is_success(result->status)
                                   ? kiln_result_verdict(result)
                                   : g_strdup(kiln_status_title(result->status));
    g_autofree char *details = dup_run_details(run);
    show(self, kiln_status_look(result->status), verdict, details);
    show_why(self, result);
    gtk_widget_set_visible(self->check_button, result->status == KILN_CRASHED ||
                                                   result->status == KILN_OVERRUN ||
                                                   kiln_status_is_mismatch(result->status));
}

void kiln_verdict_bar_withdraw_check(KilnVerdictBar *self)
{
    gtk_widget_hide(self->check_button);
}

void kiln_verdict_bar_show_check(KilnVerdictBar *self, const kiln_result *check)
{
    const bool is_clean = kiln_status_is_success(check->status);
    const char *verdict = kiln_check_title(check->status);
    g_autofree char *details = dup_details(check);
    show(self, kiln_status_look(is_clean ? KILN_VERIFIED : check->status), verdict, details);
    gtk_widget_hide(self->check_button);
}

void kiln_verdict_bar_show_peak(KilnVerdictBar *self, const kiln_peak *peak)
{
    const bool measured = peak->status == KILN_VERIFIED;
    g_autofree char *headline = measured ? kiln_peak_headline(peak) : NULL;
    g_autofree char *verdict =
        g_strconcat("Peak · ", measured ? headline : kiln_status_title(peak->status), NULL);
    g_autoptr(GString) details = g_string_new(NULL);
    if (peak->device.id)
        g_string_printf(details, "%s: ", kiln_device_short_name(&peak->device).text);
    g_string_append(details,
                    measured ? "the other figures are in the device’s details." : peak->message);
    for (size_t i = 0; i < peak->note_count; i++)
        g_string_append_printf(details, " %s", peak->notes[i]);
    show(self, kiln_status_look(peak->status), verdict, details->str);
    gtk_widget_hide(self->check_button);
}

void kiln_verdict_bar_show_progress(KilnVerdictBar *self, const KilnProgress *progress)
{
    gtk_stack_set_visible_child_name(self->stack, progress->total ? "progress" : "verdict");
    const char *stage = kiln_stage_name(progress->stage);
    g_autofree char *text =
        progress->task == KILN_TASK_CHECK ? g_strdup("Checking in a simulator…")
        : progress->total > 1             ? g_strdup_printf("%s %u of %u · %s…",
                                                progress->task == KILN_TASK_RUN ? "Run" : "Device",
                                                            progress->done + 1, progress->total, stage)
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
    gtk_widget_class_bind_template_child(widget, KilnVerdictBar, why);
    gtk_widget_class_bind_template_child(widget, KilnVerdictBar, details);
    gtk_widget_class_bind_template_child(widget, KilnVerdictBar, check_button);
    gtk_widget_class_bind_template_child(widget, KilnVerdictBar, stage);
    gtk_widget_class_bind_template_child(widget, KilnVerdictBar, progress);
}

static void kiln_verdict_bar_init(KilnVerdictBar *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

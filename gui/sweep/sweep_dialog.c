#include "gui/sweep/sweep_dialog.h"

#include "gui/job_banner.h"
#include "gui/plots/plot_area.h"
#include "gui/sweep/sweep_job.h"
#include "workbench/format.h"
#include "workbench/result_csv.h"
#include "workbench/runs.h"

struct _KilnSweepDialog {
    GtkWindow parent;
    AdwWindowTitle *heading;
    GtkWidget *choices;
    GtkEditable *sizes;
    GtkCheckButton *all_variants;
    GtkCheckButton *all_devices;
    GtkButton *start_button;
    GtkWidget *exports;
    KilnJobBanner *banner;
    GtkStack *charts;
    KilnPlotArea *time_plot, *kernel_plot, *throughput_plot;
    KilnDocument *document;
    KilnLane *lane;
    GAsyncQueue *news;
    guint news_timer; /* set while a sweep runs */
    char *csv;        /* of the finished one that is shown */
};

G_DEFINE_FINAL_TYPE(KilnSweepDialog, kiln_sweep_dialog, GTK_TYPE_WINDOW)

static void show_plots(KilnSweepDialog *self, KilnSweepNews *news)
{
    KilnPlotArea *areas[KILN_SWEEP_MEASURES] = {self->time_plot, self->kernel_plot,
                                                self->throughput_plot};
    for (size_t i = 0; i < KILN_SWEEP_MEASURES; i++)
        kiln_plot_area_show(areas[i], g_steal_pointer(&news->plots[i]));
}

static void show_no_plots(KilnSweepDialog *self)
{
    static const char message[] = "The times appear here as they are measured.";
    kiln_plot_area_say(self->time_plot, message);
    kiln_plot_area_say(self->kernel_plot, message);
    kiln_plot_area_say(self->throughput_plot, message);
}

static gboolean show_latest_news(void *owner)
{
    KilnSweepDialog *self = owner;
    for (int left = g_async_queue_length(self->news); left > 0; left--) {
        g_autoptr(KilnSweepNews) news = g_async_queue_pop(self->news);
        if (left > 1)
            continue;
        kiln_job_banner_show_progress(self->banner, news->doing.text, news->fraction);
        if (!news->plots[KILN_SWEEP_TIME]->message)
            show_plots(self, news);
    }
    return G_SOURCE_CONTINUE;
}

static void set_busy(KilnSweepDialog *self, bool is_busy)
{
    g_clear_handle_id(&self->news_timer, g_source_remove);
    if (is_busy) {
        self->news_timer = g_timeout_add(KILN_NEWS_INTERVAL_MS, show_latest_news, self);
        gtk_widget_grab_focus(GTK_WIDGET(self->start_button));
    }
    gtk_button_set_label(self->start_button, is_busy ? "_Stop" : "_Start");
    kiln_widget_set_style(self->start_button, "suggested-action", !is_busy);
    gtk_widget_set_sensitive(self->choices, !is_busy);
    gtk_widget_set_sensitive(self->exports, !is_busy);
}

static void show_conclusion(KilnSweepDialog *self, const kiln_sweep *sweep,
                            const GPtrArray *results)
{
    const kiln_result *failure = NULL;
    guint timed = 0;
    for (guint i = 0; i < results->len; i++) {
        const kiln_result *result = results->pdata[i];
        timed += kiln_result_is_timed(result);
        if (!failure && !kiln_result_is_timed(result) && result->status != KILN_CANCELLED)
            failure = result;
    }
    g_autofree char *headline =
        g_strdup_printf("%s%u of %u runs timed", sweep->stopped ? "Stopped: " : "", timed,
                        sweep->stopped ? sweep->lines->len * sweep->sizes->len : results->len);
    g_autoptr(GString) details = g_string_new(NULL);
    if (failure)
        g_string_printf(details, "%s at n = %s: %s ", kiln_status_title(failure->status),
                        kiln_format_count(failure->n).text, failure->message);
    for (guint i = 0; i < sweep->notes->len; i++)
        g_string_append_printf(details, "%s ", (const char *)sweep->notes->pdata[i]);
    const kiln_status status = failure          ? failure->status
                               : sweep->stopped ? KILN_CANCELLED
                                                : ((kiln_result *)results->pdata[0])->status;
    kiln_job_banner_say(self->banner, kiln_status_look(status), headline,
                        details->len ? details->str : "Point at the plot to read its values.");
}

static void take_sweep(void *owner, void *data)
{
    KilnSweepDialog *self = owner;
    const kiln_sweep *sweep = ((const KilnSweepJob *)data)->sweep;
    if (!self->lane) /* it was closed meanwhile */
        return;
    show_latest_news(self);
    set_busy(self, false);
    g_autoptr(KilnSweepNews) news = kiln_sweep_news_new(sweep);
    show_plots(self, news);
    g_autoptr(GPtrArray) results = kiln_sweep_results(sweep);
    g_free(self->csv);
    self->csv = kiln_results_to_csv(results, '\t');
    show_conclusion(self, sweep, results);
}

static void start(KilnSweepDialog *self)
{
    static const KilnJobType sweeping = {kiln_sweep_job_work, NULL, take_sweep,
                                         kiln_sweep_job_clear};
    g_autoptr(kiln_experiment) experiment = kiln_document_dup_runnable(self->document);
    if (gtk_check_button_get_active(self->all_variants))
        kiln_experiment_set(experiment, "variant", "all", NULL);
    if (gtk_check_button_get_active(self->all_devices))
        kiln_experiment_set(experiment, "device", "all", NULL);
    const char *sizes = gtk_editable_get_text(self->sizes);
    kiln_error error;
    KilnSweepJob *job = kiln_sweep_job_new(experiment, sizes, self->news, &error);
    kiln_widget_set_style(self->sizes, "error", !job);
    if (!job) {
        kiln_job_banner_say(self->banner, kiln_status_look(error.status), "Cannot sweep",
                            error.message);
        return;
    }
    g_object_set_data_full(G_OBJECT(gtk_window_get_transient_for(GTK_WINDOW(self))), "sweep-sizes",
                           g_strdup(sizes), g_free);
    set_busy(self, true);
    show_no_plots(self);
    kiln_job_banner_show_progress(self->banner, "Starting", 0);
    kiln_lane_push(self->lane, &sweeping, self, job);
}

static void start_or_stop(KilnSweepDialog *self)
{
    if (self->news_timer)
        kiln_lane_cancel(self->lane);
    else
        start(self);
}

static void save_plot(KilnSweepDialog *self)
{
    gtk_widget_activate_action(gtk_stack_get_visible_child(self->charts), "plot.save", NULL);
}

static void copy_table(KilnSweepDialog *self)
{
    g_autofree char *text = g_utf8_make_valid(self->csv, -1);
    gdk_clipboard_set_text(gtk_widget_get_clipboard(GTK_WIDGET(self)), text);
}

void kiln_sweep_dialog_present(GtkWindow *parent, KilnDocument *document)
{
    KilnSweepDialog *self = g_object_new(KILN_TYPE_SWEEP_DIALOG, "transient-for", parent, NULL);
    self->document = g_object_ref(document);
    g_autofree char *name = kiln_document_dup_name(document);
    adw_window_title_set_subtitle(self->heading, name);
    gtk_widget_set_visible(GTK_WIDGET(self->all_variants),
                           kiln_document_get_sample(document) != NULL);
    const char *sizes = g_object_get_data(G_OBJECT(parent), "sweep-sizes");
    gtk_editable_set_text(self->sizes, sizes ? sizes : "");
    gtk_window_present(GTK_WINDOW(self));
}

static void dispose(GObject *object)
{
    KilnSweepDialog *self = KILN_SWEEP_DIALOG(object);
    g_clear_handle_id(&self->news_timer, g_source_remove);
    g_clear_pointer(&self->lane, kiln_lane_free);
    g_clear_pointer(&self->news, g_async_queue_unref);
    g_clear_pointer(&self->csv, g_free);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(kiln_sweep_dialog_parent_class)->dispose(object);
}

static void kiln_sweep_dialog_class_init(KilnSweepDialogClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    g_type_ensure(KILN_TYPE_JOB_BANNER);
    g_type_ensure(KILN_TYPE_PLOT_AREA);
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_Escape, 0, "window.close", NULL);
    gtk_widget_class_set_template_from_resource(widget, "/org/kiln/Kiln/sweep/sweep_dialog.ui");
    gtk_widget_class_bind_template_child(widget, KilnSweepDialog, heading);
    gtk_widget_class_bind_template_child(widget, KilnSweepDialog, choices);
    gtk_widget_class_bind_template_child(widget, KilnSweepDialog, sizes);
    gtk_widget_class_bind_template_child(widget, KilnSweepDialog, all_variants);
    gtk_widget_class_bind_template_child(widget, KilnSweepDialog, all_devices);
    gtk_widget_class_bind_template_child(widget, KilnSweepDialog, start_button);
    gtk_widget_class_bind_template_child(widget, KilnSweepDialog, exports);
    gtk_widget_class_bind_template_child(widget, KilnSweepDialog, banner);
    gtk_widget_class_bind_template_child(widget, KilnSweepDialog, charts);
    gtk_widget_class_bind_template_child(widget, KilnSweepDialog, time_plot);
    gtk_widget_class_bind_template_child(widget, KilnSweepDialog, kernel_plot);
    gtk_widget_class_bind_template_child(widget, KilnSweepDialog, throughput_plot);
    gtk_widget_class_bind_template_callback(widget, start_or_stop);
    gtk_widget_class_bind_template_callback(widget, save_plot);
    gtk_widget_class_bind_template_callback(widget, copy_table);
}

static void kiln_sweep_dialog_init(KilnSweepDialog *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->lane = kiln_lane_new();
    self->news = g_async_queue_new_full((GDestroyNotify)kiln_sweep_news_free);
    kiln_job_banner_invite(self->banner, "See how time grows with size",
                           "Kiln runs the experiment at each size. For a sample it also finds the "
                           "size from which the device beats the host.");
    show_no_plots(self);
}

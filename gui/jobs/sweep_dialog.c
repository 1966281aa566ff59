#include "gui/jobs/sweep_dialog.h"

#include "gui/plots/plot_area.h"
#include "gui/toasts.h"
#include "workbench/plot/charts.h"
#include "workbench/result/csv.h"
#include "workbench/result/format.h"
#include "workbench/result/runs.h"
#include "workbench/sweep/sizes.h"
#include "workbench/sweep/sweep.h"

struct _KilnSweepDialog {
    KilnJobDialog parent;
    GtkEditable *sizes;
    GtkCheckButton *all_variants;
    GtkCheckButton *all_devices;
    GtkWidget *exports;
    GtkStack *charts;
    KilnPlotArea *time_plot, *kernel_plot, *throughput_plot;

    GArray *chosen_sizes; /* NULL for the default */
};

G_DEFINE_FINAL_TYPE(KilnSweepDialog, kiln_sweep_dialog, KILN_TYPE_JOB_DIALOG)

typedef struct {
    kiln_plot *plots[KILN_SWEEP_THROUGHPUT + 1];
} News;

static bool prepare(KilnJobDialog *dialog, kiln_experiment *experiment,
                    G_GNUC_UNUSED kiln_job_options *options, kiln_error *error)
{
    KilnSweepDialog *self = KILN_SWEEP_DIALOG(dialog);
    if (gtk_check_button_get_active(self->all_variants))
        kiln_experiment_set(experiment, "variant", "all", NULL);
    if (gtk_check_button_get_active(self->all_devices))
        kiln_experiment_set(experiment, "device", "all", NULL);
    const char *sizes = gtk_editable_get_text(self->sizes);
    g_clear_pointer(&self->chosen_sizes, g_array_unref);
    if (!*kiln_skip_spaces(sizes) || (self->chosen_sizes = kiln_sizes_parse(sizes, error)))
        return true;
    g_strlcpy(error->setting, "sizes", sizeof error->setting);
    return false;
}

static void *work(KilnJobDialog *dialog, kiln_job *job, G_GNUC_UNUSED kiln_error *error)
{
    return kiln_sweep_run(job, KILN_SWEEP_DIALOG(dialog)->chosen_sizes);
}

static void *make_news(const void *sweep)
{
    News *news = g_new(News, 1);
    for (size_t i = 0; i < G_N_ELEMENTS(news->plots); i++)
        news->plots[i] = kiln_chart_sweep(sweep, (kiln_sweep_measure)i);
    return news;
}

static void free_news(void *data)
{
    g_autofree News *news = data;
    for (size_t i = 0; i < G_N_ELEMENTS(news->plots); i++)
        kiln_plot_free(news->plots[i]);
}

static void show_news(KilnJobDialog *dialog, void *data)
{
    KilnSweepDialog *self = KILN_SWEEP_DIALOG(dialog);
    News *news = data;
    const bool is_final = kiln_job_dialog_get_outcome(dialog) != NULL;
    const bool has_plots = news && (is_final || !news->plots[KILN_SWEEP_TIME]->message);
    KilnPlotArea *const areas[] = {self->time_plot, self->kernel_plot, self->throughput_plot};
    for (size_t i = 0; i < G_N_ELEMENTS(areas); i++) {
        if (has_plots)
            kiln_plot_area_show(areas[i], g_steal_pointer(&news->plots[i]));
        else
            kiln_plot_area_say(areas[i], "The times appear here as they are measured.");
    }
    gtk_widget_set_sensitive(self->exports, is_final);
    gtk_widget_set_visible(GTK_WIDGET(self->all_variants),
                           kiln_document_get_sample(kiln_job_dialog_get_document(dialog)) != NULL);
}

static void conclude(KilnJobDialog *dialog)
{
    const kiln_sweep *sweep = kiln_job_dialog_get_outcome(dialog);
    g_autoptr(GPtrArray) results = kiln_sweep_results(sweep);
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
    kiln_job_dialog_say(dialog, kiln_status_look(status), headline,
                        details->len ? details->str : "Point at the plot to read its values.");
}

static void save_plot(KilnSweepDialog *self)
{
    gtk_widget_activate_action(gtk_stack_get_visible_child(self->charts), "plot.save", NULL);
}

static void copy_table(KilnJobDialog *dialog)
{
    g_autoptr(GPtrArray) results = kiln_sweep_results(kiln_job_dialog_get_outcome(dialog));
    g_autofree char *table = kiln_results_to_csv(results, '\t');
    kiln_copy_text(dialog, table, "Table copied");
}

static void finalize(GObject *object)
{
    g_clear_pointer(&KILN_SWEEP_DIALOG(object)->chosen_sizes, g_array_unref);
    G_OBJECT_CLASS(kiln_sweep_dialog_parent_class)->finalize(object);
}

static void kiln_sweep_dialog_class_init(KilnSweepDialogClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    KilnJobDialogClass *job = KILN_JOB_DIALOG_CLASS(class);
    job->refusal = "Cannot sweep";
    job->prepare = prepare;
    job->show_news = show_news;
    job->conclude = conclude;
    job->work = work;
    job->make_news = make_news;
    job->free_outcome = (GDestroyNotify)kiln_sweep_free;
    job->free_news = free_news;
    g_type_ensure(KILN_TYPE_PLOT_AREA);

    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget, "/org/kiln/Kiln/jobs/sweep_dialog.ui");
    gtk_widget_class_bind_template_child(widget, KilnSweepDialog, sizes);
    gtk_widget_class_bind_template_child(widget, KilnSweepDialog, all_variants);
    gtk_widget_class_bind_template_child(widget, KilnSweepDialog, all_devices);
    gtk_widget_class_bind_template_child(widget, KilnSweepDialog, exports);
    gtk_widget_class_bind_template_child(widget, KilnSweepDialog, charts);
    gtk_widget_class_bind_template_child(widget, KilnSweepDialog, time_plot);
    gtk_widget_class_bind_template_child(widget, KilnSweepDialog, kernel_plot);
    gtk_widget_class_bind_template_child(widget, KilnSweepDialog, throughput_plot);
    gtk_widget_class_bind_template_callback(widget, save_plot);
    gtk_widget_class_bind_template_callback(widget, copy_table);
}

static void kiln_sweep_dialog_init(KilnSweepDialog *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    kiln_job_dialog_say(KILN_JOB_DIALOG(self), KILN_LOOK_WAITING, "See how time grows with size",
                        "Kiln runs the experiment at each size. For a sample it also finds the "
                        "size from which the device beats the host.");
}

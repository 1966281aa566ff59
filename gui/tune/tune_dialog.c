#include "gui/tune/tune_dialog.h"

#include "gui/job_banner.h"
#include "gui/plots/plot_area.h"
#include "gui/tune/tune_job.h"
#include "model/experiment.h"
#include "workbench/format.h"
#include "workbench/tune/describe.h"

struct _KilnTuneDialog {
    GtkWindow parent;
    AdwWindowTitle *heading;
    GtkEditable *params;
    GtkEditable *budget;
    GtkButton *start_button;
    GtkWidget *apply_button;
    KilnJobBanner *banner;
    KilnPlotArea *plot;
    KilnRanking *ranking;
    GtkLabel *remark;
    KilnDocument *document;
    KilnLane *lane;
    GAsyncQueue *news;
    guint news_timer;
    bool is_busy;
    kiln_tuning *tuning; /* the finished one that is shown, or NULL */
};

G_DEFINE_FINAL_TYPE(KilnTuneDialog, kiln_tune_dialog, GTK_TYPE_WINDOW)

static void show_no_plot(KilnTuneDialog *self)
{
    kiln_plot_area_say(self->plot, "Their times appear here, as a curve or a heat map.");
}

static void set_busy(KilnTuneDialog *self, bool is_busy)
{
    self->is_busy = is_busy;
    gtk_button_set_label(self->start_button, is_busy ? "_Stop" : "_Start");
    if (is_busy)
        gtk_widget_grab_focus(GTK_WIDGET(self->start_button));
    gtk_widget_set_sensitive(GTK_WIDGET(self->params), !is_busy);
    gtk_widget_set_sensitive(GTK_WIDGET(self->budget), !is_busy);
}

static const kiln_candidate *get_selected(KilnTuneDialog *self)
{
    const guint index = kiln_ranking_get_selected(self->ranking);
    return self->tuning && index < self->tuning->candidates->len
               ? self->tuning->candidates->pdata[index]
               : NULL;
}

static void show_selected(KilnTuneDialog *self)
{
    const kiln_candidate *candidate = get_selected(self);
    const bool applies =
        candidate && kiln_candidate_is_ranked(candidate) && candidate->settings->setting_count > 0;
    gtk_widget_set_sensitive(self->apply_button, applies);
    kiln_widget_set_style(self->start_button, "suggested-action", !applies && !self->is_busy);
    kiln_label_set_plain(self->remark, candidate ? candidate->result->message : "");
    gtk_widget_set_visible(GTK_WIDGET(self->remark), candidate != NULL);
}

static void show_conclusion(KilnTuneDialog *self)
{
    const kiln_tuning *tuning = self->tuning;
    const kiln_result *first = ((const kiln_candidate *)tuning->candidates->pdata[0])->result;
    kiln_plot_area_show(self->plot, kiln_chart_tuning(tuning));
    if (!tuning->winner) {
        kiln_job_banner_say(self->banner, kiln_status_look(first->status),
                            kiln_status_title(first->status), first->message);
        return;
    }
    g_autofree char *headline = kiln_tuning_headline(tuning);
    g_autofree char *verdict = kiln_tuning_verdict(tuning);
    g_autofree char *coverage = kiln_tuning_coverage(tuning);
    g_autoptr(GString) details = g_string_new(verdict);
    g_string_append_printf(details, "\n%s %s", coverage, kiln_tuning_assurance(tuning));
    for (guint i = 0; i < tuning->notes->len; i++)
        g_string_append_printf(details, "%c%s", i ? ' ' : '\n',
                               (const char *)tuning->notes->pdata[i]);
    kiln_job_banner_say(self->banner,
                        tuning->gain.judgement == KILN_GAIN_CLEAR
                            ? kiln_status_look(KILN_VERIFIED)
                            : kiln_severity_look(KILN_SEVERITY_NOTE),
                        headline, details->str);
}

static gboolean show_latest_news(void *owner)
{
    KilnTuneDialog *self = owner;
    for (int left = g_async_queue_length(self->news); left > 0; left--) {
        KilnTuneNews *news = g_async_queue_pop(self->news);
        if (left == 1) {
            kiln_job_banner_show_progress(self->banner, news->doing.text, news->fraction);
            if (!news->plot->message)
                kiln_plot_area_show(self->plot, g_steal_pointer(&news->plot));
            kiln_ranking_show(self->ranking, news->standings);
        }
        kiln_tune_news_free(news);
    }
    return G_SOURCE_CONTINUE;
}

static void take_tuning(void *owner, void *data)
{
    KilnTuneDialog *self = owner;
    KilnTuneJob *job = data;
    if (!self->lane) /* it was closed meanwhile */
        return;
    g_clear_handle_id(&self->news_timer, g_source_remove);
    show_latest_news(self);
    set_busy(self, false);
    self->tuning = g_steal_pointer(&job->tuning);
    g_autoptr(KilnStandings) standings = self->tuning ? kiln_standings_new(self->tuning) : NULL;
    kiln_ranking_show(self->ranking, standings);
    show_selected(self);
    if (self->tuning)
        show_conclusion(self);
    else
        kiln_job_banner_say(self->banner, kiln_status_look(job->error.status), "Cannot tune",
                            job->error.message);
}

static void remember_texts(KilnTuneDialog *self)
{
    GObject *parent = G_OBJECT(gtk_window_get_transient_for(GTK_WINDOW(self)));
    g_object_set_data_full(parent, "tune-params", g_strdup(gtk_editable_get_text(self->params)),
                           g_free);
    g_object_set_data_full(parent, "tune-budget", g_strdup(gtk_editable_get_text(self->budget)),
                           g_free);
}

static void start(KilnTuneDialog *self)
{
    static const KilnJobType tuning = {kiln_tune_job_work, NULL, take_tuning, kiln_tune_job_clear};
    g_autoptr(kiln_experiment) experiment = kiln_document_dup_runnable(self->document);
    kiln_error error = {0};
    KilnTuneJob *job = kiln_tune_job_new(experiment, gtk_editable_get_text(self->params),
                                         gtk_editable_get_text(self->budget), self->news, &error);
    kiln_widget_set_style(self->params, "error", g_str_equal(error.setting, "param"));
    kiln_widget_set_style(self->budget, "error", g_str_equal(error.setting, "budget"));
    if (!job) {
        kiln_job_banner_say(self->banner, kiln_status_look(error.status), "Cannot tune",
                            error.message);
        return;
    }
    remember_texts(self);
    g_clear_pointer(&self->tuning, kiln_tuning_free);
    set_busy(self, true);
    kiln_ranking_show(self->ranking, NULL);
    show_selected(self);
    kiln_job_banner_show_progress(self->banner, "Starting", 0);
    show_no_plot(self);
    self->news_timer = g_timeout_add(KILN_NEWS_INTERVAL_MS, show_latest_news, self);
    kiln_lane_push(self->lane, &tuning, self, job);
}

static void start_or_stop(KilnTuneDialog *self)
{
    if (self->is_busy)
        kiln_lane_cancel(self->lane);
    else
        start(self);
}

static void apply(KilnTuneDialog *self)
{
    const kiln_experiment *chosen = get_selected(self)->settings;
    g_autoptr(kiln_experiment) settings = kiln_must(kiln_experiment_copy(chosen));
    /* A guessed size could shift with the new settings. */
    if (!kiln_experiment_get(kiln_document_get_settings(self->document), "size"))
        kiln_experiment_set(settings, "size", kiln_experiment_get(self->tuning->experiment, "size"),
                            NULL);
    kiln_document_adjust(self->document, settings);
    g_autofree char *words = kiln_settings_text(chosen);
    g_autofree char *text = g_strconcat("Applied ", words, NULL);
    gtk_widget_activate_action(GTK_WIDGET(gtk_window_get_transient_for(GTK_WINDOW(self))),
                               "win.notify", "s", text);
    gtk_window_close(GTK_WINDOW(self));
}

static void recall_text(GtkEditable *entry, GtkWindow *parent, const char *key)
{
    const char *text = g_object_get_data(G_OBJECT(parent), key);
    if (text)
        gtk_editable_set_text(entry, text);
}

void kiln_tune_dialog_present(GtkWindow *parent, KilnDocument *document)
{
    KilnTuneDialog *self = g_object_new(KILN_TYPE_TUNE_DIALOG, "transient-for", parent, NULL);
    self->document = g_object_ref(document);
    g_autofree char *name = kiln_document_dup_name(document);
    adw_window_title_set_subtitle(self->heading, name);
    recall_text(self->params, parent, "tune-params");
    recall_text(self->budget, parent, "tune-budget");
    gtk_window_present(GTK_WINDOW(self));
}

static void dispose(GObject *object)
{
    KilnTuneDialog *self = KILN_TUNE_DIALOG(object);
    if (self->lane)
        g_signal_handlers_disconnect_by_data(self->ranking, self);
    g_clear_handle_id(&self->news_timer, g_source_remove);
    g_clear_pointer(&self->lane, kiln_lane_free);
    g_clear_pointer(&self->news, g_async_queue_unref);
    g_clear_pointer(&self->tuning, kiln_tuning_free);
    g_clear_object(&self->document);
    G_OBJECT_CLASS(kiln_tune_dialog_parent_class)->dispose(object);
}

static void kiln_tune_dialog_class_init(KilnTuneDialogClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    g_type_ensure(KILN_TYPE_JOB_BANNER);
    g_type_ensure(KILN_TYPE_PLOT_AREA);
    g_type_ensure(KILN_TYPE_RANKING);
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_add_binding_action(widget, GDK_KEY_Escape, 0, "window.close", NULL);
    gtk_widget_class_set_template_from_resource(widget, "/org/kiln/Kiln/tune/tune_dialog.ui");
    gtk_widget_class_bind_template_child(widget, KilnTuneDialog, heading);
    gtk_widget_class_bind_template_child(widget, KilnTuneDialog, params);
    gtk_widget_class_bind_template_child(widget, KilnTuneDialog, budget);
    gtk_widget_class_bind_template_child(widget, KilnTuneDialog, start_button);
    gtk_widget_class_bind_template_child(widget, KilnTuneDialog, apply_button);
    gtk_widget_class_bind_template_child(widget, KilnTuneDialog, banner);
    gtk_widget_class_bind_template_child(widget, KilnTuneDialog, plot);
    gtk_widget_class_bind_template_child(widget, KilnTuneDialog, ranking);
    gtk_widget_class_bind_template_child(widget, KilnTuneDialog, remark);
    gtk_widget_class_bind_template_callback(widget, start_or_stop);
    gtk_widget_class_bind_template_callback(widget, show_selected);
    gtk_widget_class_bind_template_callback(widget, apply);
}

static void kiln_tune_dialog_init(KilnTuneDialog *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->lane = kiln_lane_new();
    self->news = g_async_queue_new_full((GDestroyNotify)kiln_tune_news_free);
    kiln_job_banner_invite(self->banner, "Find the fastest settings",
                           "Kiln tries each work-group with each value of the parameters, and "
                           "ranks those whose output is right.");
    show_no_plot(self);
}

#include "gui/export_actions.h"

#include "gui/action.h"
#include "gui/dialogs.h"
#include "gui/model/export_job.h"
#include "gui/model/signal.h"

typedef struct {
    const char *title;
    const char *suffix; /* of the suggested name */
    const char *filter;
    const char *endings[3];
    KilnJobType job;
} Form;

struct _KilnExportActions {
    GObject parent;
    GtkWindow *window;
    KilnDocument *document;
    KilnRunner *runner;
    KilnResults *results;
    KilnOutcome *check; /* while its verdict is the one shown */
    GtkFileChooserNative *dialog;
    const Form *form;   /* what the dialog is naming, */
    KilnExportJob *job; /* and its contents as they were when it opened */
};

G_DEFINE_FINAL_TYPE(KilnExportActions, kiln_export_actions, G_TYPE_OBJECT)

static void notify(KilnExportActions *self, const char *text)
{
    gtk_widget_activate_action(GTK_WIDGET(self->window), "win.notify", "s", text);
}

static void take_job(void *owner, void *data)
{
    KilnExportActions *self = owner;
    const KilnExportJob *job = data;
    g_autofree char *name = g_filename_display_basename(job->path);
    g_autofree char *done = g_strdup_printf("Exported “%s”", name);
    if (!job->saved)
        kiln_complain(self->window, "Could Not Export", job->error.message);
    else if (job->advice)
        kiln_complain(self->window, done, job->advice);
    else
        notify(self, done);
}

static const Form report = {"Export a Report",
                            ".html",
                            "Web Pages",
                            {"html", "htm"},
                            {kiln_export_job_write_report, NULL, take_job, kiln_export_job_clear}};
static const Form table = {"Export Runs as CSV",
                           ".csv",
                           "CSV Files",
                           {"csv"},
                           {kiln_export_job_write_csv, NULL, take_job, kiln_export_job_clear}};
static const Form program = {
    "Name a Folder for the C Program",
    "-c",
    "Folders",
    {NULL},
    {kiln_export_job_write_program, NULL, take_job, kiln_export_job_clear}};

static void drop_job(KilnExportActions *self)
{
    g_autofree KilnExportJob *job = g_steal_pointer(&self->job);
    if (job)
        kiln_export_job_clear(job);
}

static void on_name_chosen(KilnExportActions *self, int response)
{
    self->job->path = kiln_file_dialog_finish(g_steal_pointer(&self->dialog), response);
    if (!self->job->path) {
        drop_job(self);
        return;
    }
    if (kiln_runner_is_busy(self->runner))
        notify(self, "The export will follow this run");
    kiln_lane_push(kiln_runner_get_lane(self->runner), &self->form->job, self,
                   g_steal_pointer(&self->job));
}

static void ask_for_name(KilnExportActions *self, const Form *form, KilnExportJob contents)
{
    if (self->dialog) {
        kiln_export_job_clear(&contents);
        return;
    }
    g_autofree char *name = kiln_document_suggest_name(self->document, form->suffix);
    self->form = form;
    self->job = g_memdup2(&contents, sizeof contents);
    self->dialog = kiln_file_dialog_new(self->window, form->title,
                                        kiln_document_get_path(self->document), name);
    kiln_file_dialog_filter(self->dialog, form->filter, form->endings);
    kiln_listen(self->dialog, "response", on_name_chosen, self);
    gtk_native_dialog_show(GTK_NATIVE_DIALOG(self->dialog));
}

/* The oldest first. */
static GPtrArray *dup_history(KilnExportActions *self)
{
    GListModel *history = kiln_runner_get_history(self->runner);
    GPtrArray *outcomes = g_ptr_array_new_with_free_func(g_object_unref);
    for (guint i = g_list_model_get_n_items(history); i-- > 0;)
        g_ptr_array_add(outcomes, g_list_model_get_item(history, i));
    return outcomes;
}

static void export_all(KilnExportActions *self)
{
    ask_for_name(self, &report, (KilnExportJob){.outcomes = dup_history(self)});
}

static void export_report(KilnExportActions *self)
{
    g_autoptr(GPtrArray) outcomes = kiln_results_dup_selected(self->results);
    if (outcomes->len == 0 && self->check)
        g_ptr_array_add(outcomes, g_object_ref(self->check));
    if (outcomes->len == 0)
        export_all(self);
    else
        ask_for_name(self, &report, (KilnExportJob){.outcomes = g_steal_pointer(&outcomes)});
}

static void export_csv(KilnExportActions *self)
{
    ask_for_name(self, &table, (KilnExportJob){.outcomes = dup_history(self)});
}

static void export_program(KilnExportActions *self)
{
    const kiln_error *rejection = kiln_document_get_rejection(self->document, NULL);
    if (rejection)
        kiln_complain(self->window, "Could Not Export", rejection->message);
    else
        ask_for_name(self, &program,
                     (KilnExportJob){.experiment = kiln_document_dup_runnable(self->document)});
}

static void refresh(KilnExportActions *self)
{
    const bool has_runs = g_list_model_get_n_items(kiln_runner_get_history(self->runner)) > 0;
    kiln_action_enable(self->window, "export-report", has_runs || self->check);
    kiln_action_enable(self->window, "export-all", has_runs);
    kiln_action_enable(self->window, "export-csv", has_runs);
    kiln_action_enable(self->window, "export-program", kiln_document_get_device(self->document));
}

static void on_checked(KilnExportActions *self, KilnOutcome *check)
{
    g_set_object(&self->check, check);
    refresh(self);
}

static void on_started(KilnExportActions *self)
{
    on_checked(self, NULL);
}

KilnExportActions *kiln_export_actions_new(GtkApplicationWindow *window, KilnDocument *document,
                                           KilnRunner *runner, KilnResults *results)
{
    static const KilnAction actions[] = {
        {"export-report", G_CALLBACK(export_report), NULL},
        {"export-all", G_CALLBACK(export_all), NULL},
        {"export-csv", G_CALLBACK(export_csv), NULL},
        {"export-program", G_CALLBACK(export_program), NULL},
    };
    KilnExportActions *self = g_object_new(KILN_TYPE_EXPORT_ACTIONS, NULL);
    self->window = GTK_WINDOW(window);
    self->document = g_object_ref(document);
    self->runner = g_object_ref(runner);
    self->results = results;
    kiln_actions_add(window, actions, G_N_ELEMENTS(actions), self);
    kiln_listen(document, "changed", refresh, self);
    kiln_listen(runner, "finished", refresh, self);
    kiln_listen(runner, "checked", on_checked, self);
    kiln_listen(runner, "started", on_started, self);
    refresh(self);
    return self;
}

static void finalize(GObject *object)
{
    KilnExportActions *self = KILN_EXPORT_ACTIONS(object);
    g_clear_object(&self->dialog);
    drop_job(self);
    g_clear_object(&self->check);
    g_object_unref(self->runner);
    g_object_unref(self->document);
    G_OBJECT_CLASS(kiln_export_actions_parent_class)->finalize(object);
}

static void kiln_export_actions_class_init(KilnExportActionsClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void kiln_export_actions_init(G_GNUC_UNUSED KilnExportActions *self)
{
}

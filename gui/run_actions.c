#include "gui/run_actions.h"

#include "base/error.h"
#include "gui/action.h"
#include "gui/model/signal.h"
#include "gui/sweep/sweep_dialog.h"
#include "gui/tune/tune_dialog.h"
#include "model/experiment.h"
#include "workbench/command_line.h"

struct _KilnRunActions {
    GObject parent;
    GtkApplicationWindow *window;
    KilnDocument *document;
    KilnRunner *runner;
};

G_DEFINE_FINAL_TYPE(KilnRunActions, kiln_run_actions, G_TYPE_OBJECT)

/* NULL, with a refusal shown, while a field is malformed. */
static kiln_experiment *dup_accepted(KilnRunActions *self)
{
    const kiln_error *rejection = kiln_document_get_rejection(self->document, NULL);
    if (rejection)
        kiln_runner_refuse(self->runner, rejection);
    return rejection ? NULL : kiln_document_dup_runnable(self->document);
}

/* `widened` is a key to set to "all", or NULL. */
static void start(KilnRunActions *self, const char *widened)
{
    g_autoptr(kiln_experiment) experiment = dup_accepted(self);
    if (!experiment)
        return;
    if (widened)
        kiln_experiment_set(experiment, widened, "all", NULL);
    kiln_runner_start(self->runner, experiment);
}

static void run(KilnRunActions *self)
{
    start(self, NULL);
}

static void run_all_devices(KilnRunActions *self)
{
    start(self, "device");
}

static void run_all_variants(KilnRunActions *self)
{
    start(self, "variant");
}

static void check(KilnRunActions *self)
{
    g_autoptr(kiln_experiment) experiment = dup_accepted(self);
    if (experiment)
        kiln_runner_check(self->runner, experiment);
}

static void measure_peak(KilnRunActions *self)
{
    kiln_runner_measure_peak(self->runner, kiln_document_get_device(self->document));
}

static void tune(KilnRunActions *self)
{
    g_autoptr(kiln_experiment) experiment = dup_accepted(self);
    if (experiment)
        kiln_tune_dialog_present(GTK_WINDOW(self->window), self->document);
}

static void sweep(KilnRunActions *self)
{
    g_autoptr(kiln_experiment) experiment = dup_accepted(self);
    if (experiment)
        kiln_sweep_dialog_present(GTK_WINDOW(self->window), self->document);
}

static void stop(KilnRunActions *self)
{
    kiln_runner_stop(self->runner);
}

static char *dup_command(KilnRunActions *self, kiln_error *error)
{
    const char *path = kiln_document_get_experiment_path(self->document);
    const kiln_error *rejection = kiln_document_get_rejection(self->document, NULL);
    g_autoptr(kiln_experiment) experiment = kiln_document_dup_runnable(self->document);
    if (rejection) {
        *error = *rejection;
    } else if (path && !kiln_document_is_modified(self->document)) {
        const char *device = kiln_document_get_device(self->document);
        g_autofree char *quoted_path = g_shell_quote(path);
        g_autofree char *quoted_device = device ? g_shell_quote(device) : NULL;
        return g_strjoin(" ", "kiln run", quoted_path, device ? "-d" : NULL, quoted_device, NULL);
    } else if (kiln_experiment_text(experiment, KILN_KEY_CODE, NULL)) {
        (void)kiln_refuse(error, "Save first, so that the command has a file to name.");
    } else {
        return kiln_experiment_to_command(experiment, error);
    }
    return NULL;
}

static void copy_command(KilnRunActions *self)
{
    kiln_error error;
    g_autofree char *command = dup_command(self, &error);
    g_autofree char *text = g_utf8_make_valid(command ? command : error.message, -1);
    GtkWidget *window = GTK_WIDGET(self->window);
    if (command)
        gdk_clipboard_set_text(gtk_widget_get_clipboard(window), text);
    gtk_widget_activate_action(window, "win.notify", "s", command ? "Command copied" : text);
}

static void refresh(KilnRunActions *self)
{
    const bool busy = kiln_runner_is_busy(self->runner);
    const bool ready = !busy && kiln_document_get_device(self->document);
    kiln_action_enable(self->window, "run", ready);
    kiln_action_enable(self->window, "run-all-devices", ready);
    kiln_action_enable(self->window, "run-all-variants",
                       ready && kiln_document_get_sample(self->document));
    kiln_action_enable(self->window, "check", ready);
    kiln_action_enable(self->window, "measure-peak", ready);
    kiln_action_enable(self->window, "tune", ready);
    kiln_action_enable(self->window, "sweep", ready);
    kiln_action_enable(self->window, "stop", busy);
}

static gboolean cannot_run(GtkWidget *window, G_GNUC_UNUSED GVariant *arguments,
                           G_GNUC_UNUSED void *data)
{
    return !g_action_group_get_action_enabled(G_ACTION_GROUP(window), "run");
}

/* A disabled action's keys go on to the focus, and the editor would take these for a new line. */
static void swallow_idle_keys(GtkWidget *window)
{
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_event_controller_set_propagation_phase(keys, GTK_PHASE_CAPTURE);
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(
            gtk_shortcut_trigger_parse_string("<Ctrl>Return|<Ctrl>KP_Enter|<Ctrl><Shift>Return"),
            gtk_callback_action_new(cannot_run, NULL, NULL)));
    gtk_widget_add_controller(window, keys);
}

KilnRunActions *kiln_run_actions_new(GtkApplicationWindow *window, KilnDocument *document,
                                     KilnRunner *runner)
{
    static const KilnAction actions[] = {
        {"run", G_CALLBACK(run), NULL},
        {"run-all-devices", G_CALLBACK(run_all_devices), NULL},
        {"run-all-variants", G_CALLBACK(run_all_variants), NULL},
        {"check", G_CALLBACK(check), NULL},
        {"measure-peak", G_CALLBACK(measure_peak), NULL},
        {"tune", G_CALLBACK(tune), NULL},
        {"sweep", G_CALLBACK(sweep), NULL},
        {"stop", G_CALLBACK(stop), NULL},
        {"copy-command", G_CALLBACK(copy_command), NULL},
    };
    KilnRunActions *self = g_object_new(KILN_TYPE_RUN_ACTIONS, NULL);
    self->window = window;
    self->document = g_object_ref(document);
    self->runner = g_object_ref(runner);
    kiln_actions_add(window, actions, G_N_ELEMENTS(actions), self);
    swallow_idle_keys(GTK_WIDGET(window));
    kiln_listen(document, "changed", refresh, self);
    kiln_listen(runner, "progressed", refresh, self);
    refresh(self);
    return self;
}

static void finalize(GObject *object)
{
    KilnRunActions *self = KILN_RUN_ACTIONS(object);
    g_object_unref(self->runner);
    g_object_unref(self->document);
    G_OBJECT_CLASS(kiln_run_actions_parent_class)->finalize(object);
}

static void kiln_run_actions_class_init(KilnRunActionsClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void kiln_run_actions_init(G_GNUC_UNUSED KilnRunActions *self)
{
}

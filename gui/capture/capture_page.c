#include "gui/capture/capture_page.h"

#include "gui/action.h"
#include "gui/capture/capture_dialog.h"
#include "gui/capture/kernel_table.h"
#include "gui/capture/overview.h"
#include "gui/dialogs.h"
#include "gui/model/capture_folder.h"
#include "gui/model/signal.h"

struct _KilnCapturePage {
    AdwBin parent;
    GtkViewport *viewport;
    GtkWidget *table;  /* NULL when no capture is open */
    GtkWindow *dialog; /* NULL until it is first wanted */
    KilnDocument *document;
    char *folder;
    char *awaited; /* the experiment that was last asked for, until it is opened */
};

G_DEFINE_FINAL_TYPE(KilnCapturePage, kiln_capture_page, ADW_TYPE_BIN)

static guint opened_signal;

static GtkWindow *window_of(KilnCapturePage *self)
{
    return GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self)));
}

const char *kiln_capture_page_get_folder(KilnCapturePage *self)
{
    return self->folder;
}

/* The document's path inside the capture's folder, or NULL. */
static const char *open_experiment(KilnCapturePage *self)
{
    const char *path = kiln_document_get_experiment_path(self->document);
    if (!path || !self->folder || !g_str_has_prefix(path, self->folder))
        return NULL;
    const char *rest = path + strlen(self->folder);
    return *rest == '/' ? rest + 1 : NULL;
}

bool kiln_capture_page_owns_document(KilnCapturePage *self)
{
    return open_experiment(self) != NULL;
}

static void mark_open_row(KilnCapturePage *self)
{
    if (self->table)
        kiln_kernel_table_mark(self->table, open_experiment(self));
}

/* Only when a row was chosen: a reload keeps the cursor. */
static void on_replaced(KilnCapturePage *self)
{
    g_autofree char *awaited = g_steal_pointer(&self->awaited);
    mark_open_row(self);
    if (awaited && g_strcmp0(awaited, open_experiment(self)) == 0)
        gtk_widget_activate_action(GTK_WIDGET(self), "win.go-to-kernel", NULL);
}

static void load_launch(KilnCapturePage *self, const char *experiment)
{
    g_autofree char *path = g_build_filename(self->folder, experiment, NULL);
    g_free(self->awaited);
    self->awaited = g_strdup(experiment);
    gtk_widget_activate_action(GTK_WIDGET(self), "win.open-target", "^ay", path);
}

static void open_launch(KilnCapturePage *self, GVariant *name)
{
    const char *experiment = g_variant_get_bytestring(name);
    if (g_strcmp0(experiment, open_experiment(self)) == 0)
        gtk_widget_activate_action(GTK_WIDGET(self), "win.go-to-kernel", NULL);
    else
        load_launch(self, experiment);
}

static char *dup_report_path(KilnCapturePage *self)
{
    return self->folder ? g_build_filename(self->folder, KILN_CAPTURE_REPORT, NULL) : NULL;
}

/* Both are NULL to show none. */
static void show(KilnCapturePage *self, const kiln_capture *capture, const char *folder)
{
    g_free(self->folder);
    self->folder = g_strdup(folder);
    self->table = capture ? kiln_kernel_table_new(capture) : NULL;
    gtk_viewport_set_child(self->viewport,
                           capture ? kiln_overview_new(capture, folder, self->table) : NULL);
    gtk_adjustment_set_value(gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(self->viewport)), 0);
    mark_open_row(self);
    g_autofree char *report = dup_report_path(self);
    kiln_action_enable(window_of(self), "open-launch", capture != NULL);
    kiln_action_enable(window_of(self), "open-capture-report",
                       report && g_file_test(report, G_FILE_TEST_IS_REGULAR));
    g_signal_emit(self, opened_signal, 0);
}

void kiln_capture_page_close(KilnCapturePage *self)
{
    if (self->folder)
        show(self, NULL, NULL);
}

static void load_slowest(KilnCapturePage *self, const kiln_capture *capture)
{
    size_t i = 0;
    while (i < capture->kernel_count && capture->kernels[i].experiment_count == 0)
        i++;
    if (i < capture->kernel_count)
        load_launch(self, capture->kernels[i].experiments[0]);
}

static void show_capture(KilnCapturePage *self, GVariant *target)
{
    g_autofree char *folder = kiln_capture_dup_folder(g_variant_get_bytestring(target));
    kiln_error error;
    g_autoptr(kiln_capture) capture = kiln_capture_load(folder, &error);
    if (!capture) {
        kiln_complain(window_of(self), "Could Not Open the Capture", error.message);
        return;
    }
    show(self, capture, folder);
    gtk_widget_child_focus(self->table, GTK_DIR_TAB_FORWARD);
    load_slowest(self, capture);
}

static void open_report(KilnCapturePage *self)
{
    g_autofree char *path = dup_report_path(self);
    g_autofree char *uri = g_filename_to_uri(path, NULL, NULL);
    gtk_show_uri(window_of(self), uri, GDK_CURRENT_TIME);
}

static void on_captured(KilnCapturePage *self, const char *folder)
{
    gtk_widget_activate_action(GTK_WIDGET(self), "win.open-target", "^ay", folder);
}

static void capture_program(KilnCapturePage *self)
{
    if (!self->dialog) {
        self->dialog = kiln_capture_dialog_new(window_of(self));
        kiln_listen(self->dialog, "captured", on_captured, self);
    }
    gtk_window_present(self->dialog);
}

void kiln_capture_page_attach(KilnCapturePage *self, KilnDocument *document)
{
    static const KilnAction actions[] = {
        {"capture", G_CALLBACK(capture_program), NULL},
        {"show-capture", G_CALLBACK(show_capture), "ay"},
        {"close-capture", G_CALLBACK(kiln_capture_page_close), NULL},
        {"open-launch", G_CALLBACK(open_launch), "ay"},
        {"open-capture-report", G_CALLBACK(open_report), NULL},
    };
    self->document = g_object_ref(document);
    kiln_actions_add(window_of(self), actions, G_N_ELEMENTS(actions), self);
    kiln_listen(document, "replaced", on_replaced, self);
    kiln_listen(document, "moved", mark_open_row, self);
    show(self, NULL, NULL);
}

static void dispose(GObject *object)
{
    KilnCapturePage *self = KILN_CAPTURE_PAGE(object);
    g_clear_object(&self->document);
    g_clear_pointer(&self->folder, g_free);
    g_clear_pointer(&self->awaited, g_free);
    G_OBJECT_CLASS(kiln_capture_page_parent_class)->dispose(object);
}

static void kiln_capture_page_class_init(KilnCapturePageClass *class)
{
    G_OBJECT_CLASS(class)->dispose = dispose;
    opened_signal = kiln_signal_new("opened", class, G_TYPE_NONE);
    GtkWidgetClass *widget = GTK_WIDGET_CLASS(class);
    gtk_widget_class_set_template_from_resource(widget, "/org/kiln/Kiln/capture/capture_page.ui");
    gtk_widget_class_bind_template_child(widget, KilnCapturePage, viewport);
}

static void kiln_capture_page_init(KilnCapturePage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}

#include "gui/model/disk_watch.h"

#include "gui/model/document_file.h"
#include "gui/model/signal.h"
#include "workbench/bundle/snapshot.h"

/* Editors save in several steps, between which the file may be empty or gone. */
static const guint settling_ms = 150;

struct _KilnDiskWatch {
    GObject parent;
    KilnDocument *document;
    KilnBuilder *builder;
    GHashTable *monitors; /* by path */
    guint timer;
};

G_DEFINE_FINAL_TYPE(KilnDiskWatch, kiln_disk_watch, G_TYPE_OBJECT)

static guint conflict_signal;

static gboolean on_settled(void *data)
{
    KilnDiskWatch *self = data;
    self->timer = 0;
    if (!kiln_document_follow_files(self->document))
        g_signal_emit(self, conflict_signal, 0);
    return G_SOURCE_REMOVE;
}

static void on_file_changed(KilnDiskWatch *self)
{
    g_clear_handle_id(&self->timer, g_source_remove);
    self->timer = g_timeout_add(settling_ms, on_settled, self);
}

static GFileMonitor *monitor_new(KilnDiskWatch *self, const char *path)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);
    GFileMonitor *monitor = g_file_monitor_file(file, G_FILE_MONITOR_NONE, NULL, NULL);
    if (monitor)
        kiln_listen(monitor, "changed", on_file_changed, self);
    return monitor;
}

static void watch(KilnDiskWatch *self, GHashTable *earlier, const char *path)
{
    if (!path || g_hash_table_contains(self->monitors, path))
        return;
    GFileMonitor *monitor = g_hash_table_lookup(earlier, path);
    monitor = monitor ? g_object_ref(monitor) : monitor_new(self, path);
    if (monitor)
        g_hash_table_insert(self->monitors, g_strdup(path), monitor);
}

static GHashTable *monitors_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_object_unref);
}

static void watch_build(KilnDiskWatch *self, GHashTable *earlier, const kiln_result *build)
{
    const kiln_snapshot *snapshot = kiln_result_snapshot(build);
    for (size_t i = 0; i < build->header_count; i++)
        watch(self, earlier, build->headers[i]);
    for (size_t i = 0; i < snapshot->callee_count; i++)
        watch(self, earlier, snapshot->callees[i].path);
}

static void update(KilnDiskWatch *self)
{
    g_autoptr(GHashTable) earlier = self->monitors;
    self->monitors = monitors_new();
    watch(self, earlier, kiln_document_get_source_path(self->document));
    watch(self, earlier, kiln_document_get_experiment_path(self->document));
    /* The last good build's too: a header that vanished is missing from the latest. */
    const kiln_result *const builds[] = {kiln_builder_get_result(self->builder),
                                         kiln_builder_get_signature(self->builder)};
    for (size_t b = 0; b < G_N_ELEMENTS(builds); b++)
        if (builds[b])
            watch_build(self, earlier, builds[b]);
}

KilnDiskWatch *kiln_disk_watch_new(KilnDocument *document, KilnBuilder *builder)
{
    KilnDiskWatch *self = g_object_new(KILN_TYPE_DISK_WATCH, NULL);
    self->document = g_object_ref(document);
    self->builder = g_object_ref(builder);
    kiln_listen(document, "changed", update, self);
    kiln_listen(builder, "built", update, self);
    return self;
}

static void finalize(GObject *object)
{
    KilnDiskWatch *self = KILN_DISK_WATCH(object);
    g_clear_handle_id(&self->timer, g_source_remove);
    g_hash_table_unref(self->monitors);
    g_object_unref(self->builder);
    g_object_unref(self->document);
    G_OBJECT_CLASS(kiln_disk_watch_parent_class)->finalize(object);
}

static void kiln_disk_watch_class_init(KilnDiskWatchClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    conflict_signal = kiln_signal_new("conflict", class, G_TYPE_NONE);
}

static void kiln_disk_watch_init(KilnDiskWatch *self)
{
    self->monitors = monitors_new();
}

#include "gui/model/draft.h"

#include "gui/model/loose_settings.h"
#include "gui/model/signal.h"
#include "gui/model/state.h"
#include "workbench/file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

static const guint slot_count = 32;
static const guint saving_interval_ms = 500;

/* Each window locks a numbered slot. The lock dies with its process, so a draft in a slot that can
 * be locked has been abandoned. */
struct _KilnDraft {
    GObject parent;
    KilnDocument *document;
    int lock;
    char *path; /* NULL when no slot could be had */
    GThreadPool *writer;
    guint timer;
};

G_DEFINE_FINAL_TYPE(KilnDraft, kiln_draft, G_TYPE_OBJECT)

static bool claim_slot(KilnDraft *self, guint slot, bool with_draft)
{
    g_autofree char *name = g_strdup_printf("draft-%u", slot);
    g_autofree char *path = kiln_state_dup_path(name);
    if ((access(path, F_OK) == 0) != with_draft)
        return false;
    g_autofree char *lock_path = g_strconcat(path, ".lock", NULL);
    const int lock = open(lock_path, O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (lock < 0)
        return false;
    if (flock(lock, LOCK_EX | LOCK_NB) != 0) {
        close(lock);
        return false;
    }
    self->lock = lock;
    self->path = g_steal_pointer(&path);
    return true;
}

static bool claim_any_slot(KilnDraft *self, bool with_draft)
{
    for (guint slot = 0; slot < slot_count; slot++)
        if (claim_slot(self, slot, with_draft))
            return true;
    return false;
}

/* On a thread, since it waits for the disk. Empty text deletes the draft. */
static void write_draft(void *data, void *path)
{
    g_autofree char *text = data;
    if (*text)
        kiln_file_replace(path, text, strlen(text), NULL);
    else
        unlink(path);
}

static gboolean on_due(void *data)
{
    KilnDraft *self = data;
    self->timer = 0;
    g_autoptr(GKeyFile) draft = g_key_file_new();
    if (kiln_document_has_unsaved_work(self->document))
        kiln_state_put_document(draft, self->document, true);
    g_thread_pool_push(self->writer, g_key_file_to_data(draft, NULL, NULL), NULL);
    return G_SOURCE_REMOVE;
}

static void schedule(KilnDraft *self)
{
    if (!self->timer)
        self->timer = g_timeout_add(saving_interval_ms, on_due, self);
}

KilnDraft *kiln_draft_new(KilnDocument *document)
{
    KilnDraft *self = g_object_new(KILN_TYPE_DRAFT, NULL);
    self->document = g_object_ref(document);
    if (claim_any_slot(self, true) || claim_any_slot(self, false)) {
        self->writer = g_thread_pool_new(write_draft, self->path, 1, FALSE, NULL);
        kiln_listen(document, "changed", schedule, self);
    }
    return self;
}

bool kiln_draft_restore(KilnDraft *self)
{
    g_autoptr(GKeyFile) draft = g_key_file_new();
    return self->path && g_key_file_load_from_file(draft, self->path, G_KEY_FILE_NONE, NULL) &&
           kiln_state_restore_document(draft, self->document);
}

static void finalize(GObject *object)
{
    KilnDraft *self = KILN_DRAFT(object);
    g_clear_handle_id(&self->timer, g_source_remove);
    if (self->path) {
        g_thread_pool_free(self->writer, FALSE, TRUE);
        unlink(self->path);
        close(self->lock);
    }
    g_free(self->path);
    g_object_unref(self->document);
    G_OBJECT_CLASS(kiln_draft_parent_class)->finalize(object);
}

static void kiln_draft_class_init(KilnDraftClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
}

static void kiln_draft_init(KilnDraft *self)
{
    self->lock = -1;
}

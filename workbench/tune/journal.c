#include "workbench/tune/journal.h"

#include "base/bounds.h"
#include "base/error.h"
#include "base/host.h"
#include "workbench/cleanup.h"
#include "workbench/file.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

static const size_t most_bytes = 64 * KILN_MIB;

struct kiln_journal {
    char *path;
    GPtrArray *lines;
    int file;
    bool is_new;
    size_t length; /* of what is to be kept */
    bool lacks_line_end;
    int failure;
    GMutex lock;
};

static void free_line(void *line)
{
    if (line)
        json_object_unref(line);
}

static bool lock_file(kiln_journal *self, kiln_error *error)
{
    if (!kiln_file_check_writable(self->path, error))
        return false;
    const bool is_new = access(self->path, F_OK) != 0;
    self->file = open(self->path, O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (self->file < 0)
        return kiln_refuse(error, "Could not open %s: %s.", self->path, g_strerror(errno));
    if (flock(self->file, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
        return kiln_refuse(error, "Another tuning is writing %s.", self->path);
    self->is_new = is_new;
    return true;
}

/* Only a last line that has no end can be torn, and a first one must look as if it was ours. */
static bool read_line(kiln_journal *self, const char *start, const char *text, size_t length,
                      bool has_end, kiln_error *error)
{
    g_autofree char *line = g_strndup(text, length);
    JsonObject *object = strlen(line) == length ? kiln_json_from_text(line) : NULL;
    const bool is_first = self->lines->len == 0;
    if (!object && is_first && (has_end || memcmp(text, start, MIN(length, strlen(start))) != 0))
        return kiln_refuse(error, "%s is not a tuning's record. Name another file.", self->path);
    if (!object && has_end && strspn(line, " \t\r") < length)
        return kiln_refuse(error, "Line %u of %s is damaged. Delete that line to go on.",
                           self->lines->len + 1, self->path);
    if (object || has_end) {
        g_ptr_array_add(self->lines, object);
        self->length += length + has_end;
        self->lacks_line_end = !has_end;
    }
    return true;
}

static bool read_lines(kiln_journal *self, const char *start, kiln_error *error)
{
    size_t size = 0;
    char *text = kiln_file_read(self->path, most_bytes, &size, error);
    bool ok = text != NULL;
    self->length = ok ? kiln_bom_length(text, size) : 0;
    for (size_t at = self->length; ok && at < size;) {
        const char *end = memchr(text + at, '\n', size - at);
        const size_t length = end ? (size_t)(end - text) - at : size - at;
        ok = read_line(self, start, text + at, length, end != NULL, error);
        at += length + 1;
    }
    kiln_pages_free(text);
    return ok;
}

kiln_journal *kiln_journal_open(const char *path, const char *start, kiln_error *error)
{
    const kiln_journal made = {g_strdup(path), g_ptr_array_new_with_free_func(free_line),
                               .file = -1};
    kiln_journal *journal = g_memdup2(&made, sizeof made);
    g_mutex_init(&journal->lock);
    if (lock_file(journal, error) && read_lines(journal, start, error))
        return journal;
    kiln_journal_close(journal);
    return NULL;
}

void kiln_journal_close(kiln_journal *journal)
{
    if (!journal)
        return;
    if (journal->is_new && journal->length == 0)
        unlink(journal->path);
    if (journal->file >= 0)
        close(journal->file);
    g_mutex_clear(&journal->lock);
    g_ptr_array_unref(journal->lines);
    g_free(journal->path);
    g_free(journal);
}

const GPtrArray *kiln_journal_lines(const kiln_journal *journal)
{
    return journal->lines;
}

static bool write_all(kiln_journal *self, const char *text)
{
    for (ssize_t written = 0; *text; text += written, self->length += (size_t)written)
        if ((written = write(self->file, text, strlen(text))) < 0)
            return false;
    return true;
}

void kiln_journal_append(kiln_journal *journal, JsonObject *line)
{
    g_autofree char *json = kiln_json_to_text(line, false);
    KILN_HOLD(&journal->lock);
    g_autofree char *text = g_strconcat(journal->lacks_line_end ? "\n" : "", json, "\n", NULL);
    journal->lacks_line_end = false;
    if (!journal->failure &&
        (ftruncate(journal->file, (off_t)journal->length) != 0 || !write_all(journal, text)))
        journal->failure = errno;
}

int kiln_journal_failure(const kiln_journal *journal)
{
    return journal->failure;
}

#include "workbench/capture/shots.h"

#include "base/error.h"
#include "base/size.h"
#include "workbench/data/npy_header.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

/* Below this, a copy with a short header is as quick. */
static const size_t least_in_place = 65536;

struct kiln_shots {
    kiln_ledger *ledger;
    GPtrArray *mapped; /* a GMappedFile or NULL for each number */
    GArray *untidy;    /* numbers */
    GHashTable *blobs; /* from a fingerprint to the paths that have it */
    GHashTable *made;  /* from what a file holds to its path in the spool */
};

static void unmap(void *file)
{
    if (file)
        g_mapped_file_unref(file);
}

kiln_shots *kiln_shots_new(kiln_ledger *ledger)
{
    const kiln_shots self = {
        ledger, g_ptr_array_new_with_free_func(unmap), g_array_new(FALSE, FALSE, sizeof(size_t)),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_ptr_array_unref),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free)};
    return g_memdup2(&self, sizeof self);
}

void kiln_shots_free(kiln_shots *self)
{
    g_ptr_array_unref(self->mapped);
    g_array_unref(self->untidy);
    g_hash_table_unref(self->blobs);
    g_hash_table_unref(self->made);
    g_free(self);
}

static char *path_of(const kiln_shots *self, kiln_blob blob)
{
    return g_strdup_printf(KILN_BLOB_FILE, self->ledger->spool, blob.shot, blob.array,
                           (int)blob.moment);
}

const kiln_shot *kiln_shots_get(kiln_shots *self, size_t number)
{
    for (size_t next = self->mapped->len; next <= number; next++) {
        g_ptr_array_add(self->mapped, NULL);
        if (next > 0)
            g_array_append_val(self->untidy, next);
    }
    g_autofree char *path = g_strdup_printf(KILN_SHOT_FILE, self->ledger->spool, number);
    GMappedFile **file = (GMappedFile **)&self->mapped->pdata[number];
    if (!*file && (*file = g_mapped_file_new(path, FALSE, NULL)) &&
        g_mapped_file_get_length(*file) != sizeof(kiln_shot))
        g_clear_pointer(file, g_mapped_file_unref);
    const kiln_shot *shot = *file ? (const kiln_shot *)g_mapped_file_get_contents(*file) : NULL;
    return shot && shot->is_launched && shot->reached[KILN_BEFORE_LAUNCH] ? shot : NULL;
}

static const char *data_of(GMappedFile *file, size_t size)
{
    return file && g_mapped_file_get_length(file) >= KILN_BLOB_HEAD + size
               ? g_mapped_file_get_contents(file) + KILN_BLOB_HEAD
               : NULL;
}

static bool holds(const char *path, const char *data, size_t size)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    return data && data_of(file, size) && memcmp(data_of(file, size), data, size) == 0;
}

/* From a few of its bytes, since a comparison follows anyway. */
static char *fingerprint(const char *data, size_t size)
{
    guint64 hash = 0;
    for (size_t at = 0; at < size; at += size / 1024 | 1)
        hash = (hash ^ (guchar)data[at]) * 0x100000001B3;
    return g_strdup_printf("%zu-%" G_GUINT64_FORMAT, size, hash);
}

static void join_equal(kiln_shots *self, const char *path, size_t size)
{
    g_autoptr(GMappedFile) file = g_mapped_file_new(path, FALSE, NULL);
    if (!data_of(file, size))
        return;
    g_autofree char *print = fingerprint(data_of(file, size), size);
    g_autofree char *beside = g_strconcat(path, ".link", NULL);
    GPtrArray *alike = g_hash_table_lookup(self->blobs, print);
    if (!alike)
        g_hash_table_insert(self->blobs, g_strdup(print),
                            alike = g_ptr_array_new_with_free_func(g_free));
    for (guint i = 0; i < alike->len; i++) {
        if (holds(alike->pdata[i], data_of(file, size), size) &&
            link(alike->pdata[i], beside) == 0 && g_rename(beside, path) == 0) {
            self->ledger->disk_left += (int64_t)(KILN_BLOB_HEAD + size);
            return;
        }
    }
    g_ptr_array_add(alike, g_strdup(path));
}

static void tidy(kiln_shots *self, size_t number, const kiln_shot *shot)
{
    for (size_t i = 0; i < shot->array_count; i++) {
        for (kiln_shot_moment moment = KILN_BEFORE_LAUNCH; moment <= shot->arrays[i].has_after;
             moment++) {
            g_autofree char *path = path_of(self, (kiln_blob){number, i, moment});
            if (shot->purpose != KILN_SHOT_PRECAUTION)
                join_equal(self, path, shot->arrays[i].size);
            else if (g_unlink(path) == 0)
                self->ledger->disk_left += (int64_t)(KILN_BLOB_HEAD + shot->arrays[i].size);
        }
    }
}

void kiln_shots_tidy(kiln_shots *self)
{
    kiln_shots_get(self, self->ledger->shots);
    for (guint i = self->untidy->len; i-- > 0;) {
        const size_t number = g_array_index(self->untidy, size_t, i);
        const kiln_shot *shot = kiln_shots_get(self, number);
        if (shot && shot->reached[KILN_AFTER_LAUNCH]) {
            tidy(self, number, shot);
            g_array_remove_index_fast(self->untidy, i);
        }
    }
}

static guint64 inode_of(const kiln_shots *self, kiln_blob blob)
{
    g_autofree char *path = path_of(self, blob);
    GStatBuf status;
    return g_stat(path, &status) == 0 ? status.st_ino : 0;
}

bool kiln_shots_array_changed(const kiln_shots *self, size_t shot, size_t array)
{
    const kiln_blob before = {shot, array, KILN_BEFORE_LAUNCH},
                    after = {shot, array, KILN_AFTER_LAUNCH};
    g_autofree char *earlier = path_of(self, before);
    g_autofree char *later = path_of(self, after);
    g_autoptr(GMappedFile) file = g_mapped_file_new(later, FALSE, NULL);
    const size_t size = data_of(file, 0) ? g_mapped_file_get_length(file) - KILN_BLOB_HEAD : 0;
    return inode_of(self, before) != inode_of(self, after) &&
           !holds(earlier, data_of(file, size), size);
}

/* The header goes into the room that the layer left, unless another's is there. */
static bool stamp(const char *blob, GMappedFile *file, kiln_blob_part part)
{
    const size_t size = part.count * part.kept;
    if (part.offset > 0 || part.kept != part.stride || size < least_in_place ||
        *g_mapped_file_get_contents(file) ||
        g_mapped_file_get_length(file) != KILN_BLOB_HEAD + size ||
        !kiln_npy_header_lengthen(part.header, KILN_BLOB_HEAD))
        return false;
    const int descriptor = open(blob, O_WRONLY | O_CLOEXEC);
    const bool ok =
        descriptor >= 0 && write(descriptor, part.header->str, part.header->len) == KILN_BLOB_HEAD;
    return descriptor >= 0 && close(descriptor) == 0 && ok;
}

static bool copy(const char *data, kiln_blob_part part, const char *path)
{
    FILE *file = fopen(path, "wxe");
    if (!file)
        return false;
    const bool is_dense = part.kept == part.stride;
    (void)fwrite(part.header->str, 1, part.header->len, file);
    for (size_t i = 0; i < (is_dense ? 1 : part.count); i++)
        (void)fwrite(data + part.offset + i * part.stride, part.kept, is_dense ? part.count : 1,
                     file);
    const bool ok = !ferror(file);
    return fclose(file) == 0 && ok;
}

bool kiln_shots_write(kiln_shots *self, kiln_blob_part part, const char *path, kiln_error *error)
{
    g_autofree char *blob = path_of(self, part.blob);
    g_autoptr(GMappedFile) file = g_mapped_file_new(blob, FALSE, NULL);
    const char *data =
        data_of(file, kiln_size_plus(part.offset, kiln_size_times(part.count, part.stride)));
    if (!data)
        return kiln_refuse(error, "Its arrays were not all recorded.");
    g_autofree char *key = g_strdup_printf(
        "%" G_GUINT64_FORMAT " %zu %zu %zu %s", inode_of(self, part.blob), part.offset, part.count,
        part.stride,
        part.header->len ? (const char *)memchr(part.header->str, '{', part.header->len) : "");
    char *made = g_hash_table_lookup(self->made, key);
    if (!made) {
        made = stamp(blob, file, part) ? g_strdup(blob)
                                       : g_strdup_printf("%s/made-%u", self->ledger->spool,
                                                         g_hash_table_size(self->made));
        g_hash_table_insert(self->made, g_steal_pointer(&key), made);
        if (!g_str_equal(made, blob) && !copy(data, part, made))
            (void)g_unlink(made);
    }
    /* Some file systems have no links. */
    return link(made, path) == 0 || copy(data, part, path) ||
           kiln_refuse(error, "Could not write %s: %s.", path, g_strerror(errno));
}

#include "workbench/export/folder.h"

#include "base/error.h"
#include "workbench/file.h"

#include <errno.h>
#include <glib/gstdio.h>

static void clear_file(void *data)
{
    kiln_export_file *file = data;
    g_free(file->name);
    g_bytes_unref(file->bytes);
}

GArray *kiln_export_folder_new(void)
{
    GArray *files = g_array_new(FALSE, FALSE, sizeof(kiln_export_file));
    g_array_set_clear_func(files, clear_file);
    return files;
}

static kiln_export_file *file_at(const GArray *files, size_t index)
{
    return &g_array_index(files, kiln_export_file, index);
}

static bool is_taken(const GArray *files, const char *name)
{
    for (guint i = 0; i < files->len; i++)
        if (g_ascii_strcasecmp(file_at(files, i)->name, name) == 0)
            return true;
    return false;
}

const char *kiln_export_folder_add(GArray *files, const char *wanted, GBytes *bytes)
{
    kiln_export_file file = {g_strdup(wanted), bytes};
    for (unsigned number = 2; is_taken(files, file.name); number++) {
        g_free(file.name);
        file.name = g_strdup_printf("%u-%s", number, wanted);
    }
    g_array_append_val(files, file);
    return file.name;
}

/* The source's files are the list's from `first` on. */
static GBytes *relink(const GArray *files, size_t first, const kiln_source *source, size_t index)
{
    GString *text = g_string_new(source->files[index].text);
    for (size_t i = source->include_count; i-- > 0;) {
        const kiln_source_include *include = &source->includes[i];
        if (include->file != index)
            continue;
        g_string_erase(text, (gssize)include->offset, (gssize)include->length);
        g_string_insert(text, (gssize)include->offset,
                        file_at(files, first + include->header)->name);
    }
    return g_string_free_to_bytes(text);
}

const char *kiln_export_folder_add_source(GArray *files, const kiln_source *source)
{
    const size_t first = files->len;
    for (size_t i = 0; i < source->file_count; i++)
        kiln_export_folder_add(files, kiln_base_name(source->files[i].path), NULL);
    for (size_t i = 0; i < source->file_count; i++)
        file_at(files, first + i)->bytes = relink(files, first, source, i);
    return file_at(files, first)->name;
}

/* A source loses its byte-order mark when it is read, and is still the same source. */
static bool holds(const char *path, GBytes *wanted)
{
    g_autoptr(GMappedFile) file =
        g_file_test(path, G_FILE_TEST_IS_REGULAR) ? g_mapped_file_new(path, FALSE, NULL) : NULL;
    if (!file)
        return false;
    g_autoptr(GBytes) found = g_mapped_file_get_bytes(file);
    const size_t size = g_bytes_get_size(found);
    if (size != g_bytes_get_size(wanted) + 3 ||
        memcmp(g_bytes_get_data(found, NULL), "\xEF\xBB\xBF", 3) != 0)
        return g_bytes_equal(found, wanted);
    g_autoptr(GBytes) rest = g_bytes_new_from_bytes(found, 3, size - 3);
    return g_bytes_equal(rest, wanted);
}

static bool is_missing(const char *path)
{
    GStatBuf status;
    return g_lstat(path, &status) != 0;
}

static bool write_missing(const GArray *files, const char *folder, kiln_error *error)
{
    g_autoptr(GPtrArray) written = g_ptr_array_new_with_free_func(g_free);
    bool ok = true;
    for (guint i = 0; ok && i < files->len; i++) {
        g_autofree char *path = g_build_filename(folder, file_at(files, i)->name, NULL);
        size_t size = 0;
        const void *data = g_bytes_get_data(file_at(files, i)->bytes, &size);
        if (is_missing(path) && (ok = kiln_file_replace(path, data, size, error)))
            g_ptr_array_add(written, g_steal_pointer(&path));
    }
    for (guint i = 0; !ok && i < written->len; i++)
        (void)g_unlink(written->pdata[i]);
    return ok;
}

bool kiln_export_folder_write(const GArray *files, const char *folder, kiln_error *error)
{
    for (guint i = 0; i < files->len; i++) {
        g_autofree char *path = g_build_filename(folder, file_at(files, i)->name, NULL);
        if (!is_missing(path) && !holds(path, file_at(files, i)->bytes))
            return kiln_refuse(error,
                               "%s already exists with other contents, so nothing was written. "
                               "Remove it, or choose another folder.",
                               path);
    }
    if (g_mkdir_with_parents(folder, 0777) != 0)
        return kiln_refuse(error, "Could not make the folder %s: %s.", folder, g_strerror(errno));
    return write_missing(files, folder, error);
}

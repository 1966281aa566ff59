#include "workbench/export/folder.h"

#include "base/error.h"
#include "source/relink.h"
#include "workbench/cleanup.h"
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

/* Whether the compiler finds each header by the name that the link gives it already. */
static bool is_unchanged(const kiln_link *link, const char *const *names)
{
    for (size_t i = 0; i < link->choice_count; i++) {
        const kiln_link_choice *choice = &link->choices[i];
        if (choice->header && (link->next || strcmp(choice->name, names[choice->header]) != 0))
            return false;
    }
    return link->kind != KILN_LINK_TEST;
}

/* The source was built, so a computed name that can find only one header is that one's. */
static kiln_link settle(kiln_link link)
{
    kiln_link_choice *only = NULL;
    for (size_t i = 0; i < link.choice_count; i++) {
        if (only && link.choices[i].header && link.choices[i].header != only->header)
            return link;
        only = link.choices[i].header ? &link.choices[i] : only;
    }
    if (only && link.kind != KILN_LINK_TEST) {
        link.choices = only;
        link.choice_count = 1;
        link.computed = false;
    }
    return link;
}

/* As much as can be stays as the user wrote it. */
static const char **rewrite_links(kiln_pool *pool, const kiln_links *links,
                                  const char *const *names)
{
    const char **replacements = kiln_must(kiln_pool_alloc(pool, links->count, sizeof(char *)));
    bool needs_markers = false;
    for (size_t i = 0; i < links->count; i++) {
        if (is_unchanged(&links->items[i], names))
            continue;
        const kiln_link link = settle(links->items[i]);
        replacements[i] = kiln_link_rewrite(pool, &link, names, "");
        needs_markers |= link.computed;
    }
    for (size_t i = 0; needs_markers && i < links->count; i++)
        if (links->items[i].kind == KILN_LINK_DEFINE)
            replacements[i] = kiln_link_rewrite(pool, &links->items[i], names, "");
    return replacements;
}

const char *kiln_export_folder_add_source(GArray *files, const kiln_source *source)
{
    kiln_pool pool = {0};
    const size_t first = files->len;
    g_autofree const char **names = g_new(const char *, source->file_count);
    for (size_t i = 0; i < source->file_count; i++)
        names[i] = kiln_export_folder_add(files, kiln_base_name(source->files[i].path), NULL);
    const char **replacements = rewrite_links(&pool, &source->links, names);
    for (size_t i = 0; i < source->file_count; i++) {
        const char *text = kiln_source_relink(&pool, source, i, replacements);
        if (i == 0 && source->prelude_count > 0)
            text = kiln_pool_print(&pool, "%s\n%s",
                                   kiln_source_include_preludes(&pool, source, names), text);
        file_at(files, first + i)->bytes = g_bytes_new(text, strlen(text));
    }
    if (pool.exhausted)
        g_error("Out of memory");
    kiln_pool_clear(&pool);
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
    const size_t mark = kiln_bom_length(g_bytes_get_data(found, NULL), size);
    g_autoptr(GBytes) rest = g_bytes_new_from_bytes(found, mark, size - mark);
    return g_bytes_equal(found, wanted) || g_bytes_equal(rest, wanted);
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

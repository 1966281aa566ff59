#include "gui/model/capture_folder.h"

#include "workbench/capture/summary.h"

#include <gio/gio.h>
#include <kiln/kiln.h>

enum {
    TAIL_BYTES = 4096
};

static bool names_summary(const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    return g_str_equal(name, KILN_CAPTURE_FILE);
}

bool kiln_capture_is_named_by(const char *target)
{
    g_autofree char *summary = g_build_filename(target, KILN_CAPTURE_FILE, NULL);
    return names_summary(target) ||
           (!kiln_sample_find(target) && g_file_test(summary, G_FILE_TEST_EXISTS));
}

char *kiln_capture_dup_folder(const char *target)
{
    g_autofree char *path = g_canonicalize_filename(target, NULL);
    return names_summary(path) ? g_path_get_dirname(path) : g_steal_pointer(&path);
}

char *kiln_capture_dup_output(const char *folder)
{
    g_autoptr(GFile) file = g_file_new_build_filename(folder, KILN_CAPTURE_OUTPUT, NULL);
    g_autoptr(GFileInputStream) stream = g_file_test(g_file_peek_path(file), G_FILE_TEST_IS_REGULAR)
                                             ? g_file_read(file, NULL, NULL)
                                             : NULL;
    if (!stream)
        return NULL;
    const bool is_cut = g_seekable_seek(G_SEEKABLE(stream), -TAIL_BYTES, G_SEEK_END, NULL, NULL);
    char tail[TAIL_BYTES];
    const gssize size = g_input_stream_read(G_INPUT_STREAM(stream), tail, sizeof tail, NULL, NULL);
    if (size <= 0)
        return NULL;
    g_autofree char *text = g_utf8_make_valid(tail, size);
    return g_strconcat(is_cut ? "… (" KILN_CAPTURE_OUTPUT " has it all)\n" : "", g_strchomp(text),
                       NULL);
}

#include "workbench/file.h"

#include "base/error.h"

#include <errno.h>
#include <glib.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* A file is replaced by renaming another, so its folder must be writable too. */
static bool check_target(const char *path, const char *linked, struct stat *status,
                         kiln_error *error)
{
    g_autofree char *parent = g_path_get_dirname(linked ? linked : path);
    g_autofree char *folder = g_strconcat(parent, "/", NULL);
    *status = (struct stat){.st_mode = S_IFREG | 0666};
    const bool is_allowed = linked ? stat(linked, status) == 0 && access(linked, W_OK) == 0
                                   : access(path, F_OK) == 0 || errno == ENOENT;
    if (is_allowed && !S_ISREG(status->st_mode))
        return kiln_refuse(error, "Could not write %s: it is not an ordinary file.", path);
    return (is_allowed && access(folder, W_OK | X_OK) == 0) ||
           kiln_refuse(error, "Could not write %s: %s.", path, g_strerror(errno));
}

bool kiln_file_check_writable(const char *path, kiln_error *error)
{
    g_autofree char *linked = realpath(path, NULL);
    return check_target(path, linked, &(struct stat){0}, error);
}

bool kiln_file_replace(const char *path, const void *data, size_t size, kiln_error *error)
{
    g_autofree char *linked = realpath(path, NULL);
    struct stat status;
    if (!check_target(path, linked, &status, error))
        return false;

    g_autoptr(GError) failure = NULL;
    if (g_file_set_contents_full(linked ? linked : path, data, (gssize)size,
                                 G_FILE_SET_CONTENTS_CONSISTENT, (int)(status.st_mode & 0777),
                                 &failure))
        return true;
    const char *cause = g_strrstr(failure->message, ": "); /* the rest names a temporary file */
    return kiln_refuse(error, "Could not write %s: %s.", path,
                       cause ? cause + 2 : failure->message);
}

bool kiln_file_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

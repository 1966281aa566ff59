#include "workbench/file.h"

#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

struct kiln_new_file {
    char *path; /* for messages */
    char *target;
    char *interim; /* beside the target, since only a file that has a name can replace another */
    bool is_named;
    bool replaces;
    int descriptor;
    int failure; /* an errno */
};

static bool refuse(const char *path, int cause, kiln_error *error)
{
    return kiln_refuse(error, "Could not write %s: %s.", path, g_strerror(cause));
}

char *kiln_file_resolve(const char *path)
{
    char *linked = realpath(path, NULL);
    if (linked)
        return linked;
    g_autofree char *parent = g_path_get_dirname(path);
    g_autofree char *folder = realpath(parent, NULL);
    g_autofree char *name = g_path_get_basename(path);
    return folder ? g_build_filename(folder, name, NULL) : g_canonicalize_filename(path, NULL);
}

const char *kiln_file_within(const char *resolved, const char *folder)
{
    g_autofree char *top = kiln_file_resolve(folder);
    const size_t length = g_str_equal(top, "/") ? 0 : strlen(top);
    return strncmp(resolved, top, length) == 0 && resolved[length] == '/' ? resolved + length + 1
                                                                          : NULL;
}

/* A file is replaced by renaming another, so its folder must be writable too. */
bool kiln_file_check_writable(const char *path, kiln_error *error)
{
    g_autofree char *target = kiln_file_resolve(path);
    g_autofree char *parent = g_path_get_dirname(target);
    g_autofree char *folder = g_strconcat(parent, "/", NULL);
    struct stat status = {.st_mode = S_IFREG};
    const bool is_allowed = stat(path, &status) == 0 ? access(path, W_OK) == 0 : errno == ENOENT;
    if (is_allowed && !S_ISREG(status.st_mode))
        return kiln_refuse(error, "Could not write %s: it is not an ordinary file.", path);
    return (is_allowed && access(folder, W_OK | X_OK) == 0) || refuse(path, errno, error);
}

static bool create(kiln_new_file *file)
{
    g_autofree char *folder = g_path_get_dirname(file->target);
    file->interim = g_strdup_printf("%s/.kiln-%08x%08x", folder, g_random_int(), g_random_int());
    struct stat status;
    file->replaces = stat(file->target, &status) == 0;
    const mode_t mode = file->replaces ? 0600 : 0666;
    file->descriptor = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
    if (file->descriptor < 0 && errno == EOPNOTSUPP) { /* NFS and FAT have no nameless files */
        file->descriptor = open(file->interim, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);
        file->is_named = file->descriptor >= 0;
    }
    if (file->descriptor < 0)
        return false;
    /* As far as this user and this file system can. */
    if (file->replaces && fchown(file->descriptor, status.st_uid, status.st_gid) != 0)
        (void)!fchown(file->descriptor, (uid_t)-1, status.st_gid);
    if (file->replaces)
        fchmod(file->descriptor, status.st_mode & 0777);
    return true;
}

kiln_new_file *kiln_new_file_open(const char *path, kiln_error *error)
{
    g_autoptr(kiln_new_file) file = g_new(kiln_new_file, 1);
    *file = (kiln_new_file){g_strdup(path), kiln_file_resolve(path), .descriptor = -1};
    return kiln_file_check_writable(path, error) && (create(file) || refuse(path, errno, error))
               ? g_steal_pointer(&file)
               : NULL;
}

void kiln_new_file_append(kiln_new_file *file, const void *data, size_t size)
{
    for (size_t done = 0; done < size && !file->failure;) {
        const ssize_t written = write(file->descriptor, (const char *)data + done, size - done);
        file->failure = written < 0 && errno != EINTR ? errno : 0;
        done += (size_t)MAX(written, 0);
    }
}

/* Only a file that replaces another has anything to lose in a power cut. */
bool kiln_new_file_flush(kiln_new_file *file, kiln_error *error)
{
    if (!file->failure && (file->replaces || file->is_named) && fsync(file->descriptor) != 0)
        file->failure = errno;
    return !file->failure || refuse(file->path, file->failure, error);
}

bool kiln_new_file_commit(kiln_new_file *file, kiln_error *error)
{
    g_autofree char *nameless = g_strdup_printf("/proc/self/fd/%d", file->descriptor);
    file->is_named = file->is_named ||
                     linkat(AT_FDCWD, nameless, AT_FDCWD, file->interim, AT_SYMLINK_FOLLOW) == 0;
    if (!file->is_named || rename(file->interim, file->target) != 0)
        return refuse(file->path, errno, error);
    file->is_named = false;
    return true;
}

void kiln_new_file_free(kiln_new_file *file)
{
    if (!file)
        return;
    if (file->descriptor >= 0)
        close(file->descriptor);
    if (file->is_named)
        unlink(file->interim);
    g_free(file->path);
    g_free(file->target);
    g_free(file->interim);
    g_free(file);
}

bool kiln_file_replace(const char *path, const void *data, size_t size, kiln_error *error)
{
    g_autoptr(kiln_new_file) file = kiln_new_file_open(path, error);
    if (file)
        kiln_new_file_append(file, data, size);
    return file && kiln_new_file_flush(file, error) && kiln_new_file_commit(file, error);
}

bool kiln_file_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && g_ascii_strcasecmp(dot, extension) == 0;
}

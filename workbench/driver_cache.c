#include "workbench/driver_cache.h"

#include "base/bounds.h"
#include "base/error.h"

#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <sys/resource.h>
#include <unistd.h>

/* PoCL 3.1 writes out each source with OpenCL's headers, even when it has the binary. */
static const size_t least_room = KILN_MIB;
/* Reruns and searches need not pay for the trial each time. */
static const gint64 trusted_for_us = (gint64)2 * G_USEC_PER_SEC;

char *kiln_pocl_cache_folder(void)
{
    const char *chosen = g_getenv("POCL_CACHE_DIR");
    const char *cache = g_getenv("XDG_CACHE_HOME");
    const char *home = g_getenv("HOME");
    if (chosen)
        return g_strdup(chosen);
    if (cache && *cache)
        return g_build_filename(cache, "pocl/kcache", NULL);
    return home ? g_build_filename(home, ".cache/pocl/kcache", NULL) : g_strdup("/tmp/pocl/kcache");
}

/* Only a real file shows a quota, or a disk that is out of inodes. */
static int try_writing(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, "kiln-trial-XXXXXX", NULL);
    const int file = g_mkstemp_full(path, O_RDWR | O_CLOEXEC, 0600);
    if (file < 0)
        return errno;
    unlink(path);
    const int fault = posix_fallocate(file, 0, (off_t)least_room);
    close(file);
    return fault == EINTR || fault == EINVAL || fault == EOPNOTSUPP ? 0 : fault;
}

int kiln_pocl_cache_fault(const char *folder)
{
    struct rlimit file_size; /* going past it would raise a signal */
    if (getrlimit(RLIMIT_FSIZE, &file_size) == 0 && file_size.rlim_cur < least_room)
        return EFBIG;
    if (!*folder)
        return ENOENT;
    const int fault = try_writing(folder);
    g_autofree char *parent = g_path_get_dirname(folder); /* PoCL makes what is missing */
    const bool is_missing = fault == ENOENT && !g_file_test(folder, G_FILE_TEST_EXISTS);
    return is_missing && strcmp(parent, folder) != 0 ? kiln_pocl_cache_fault(parent) : fault;
}

const char *kiln_pocl_cache_remedy(int fault)
{
    switch (fault) {
    case ENOSPC:
    case EDQUOT:
        return "Free some space on that disk, or set POCL_CACHE_DIR to a folder on another.";
    case EFBIG: return "Raise the limit on a file's size (ulimit -f).";
    default: return "Make it writable, or set POCL_CACHE_DIR to a folder that is.";
    }
}

static bool is_pocl(const kiln_context *context)
{
    return g_str_equal(kiln_context_device(context)->platform, "Portable Computing Language");
}

kiln_context *kiln_driver_cache_vet(kiln_context *context, kiln_error *error)
{
    static gint64 trusted_until;
    if (!context || !is_pocl(context) || g_get_monotonic_time() < trusted_until)
        return context;
    g_autofree char *folder = kiln_pocl_cache_folder();
    const int fault = kiln_pocl_cache_fault(folder);
    if (!fault) {
        trusted_until = g_get_monotonic_time() + trusted_for_us;
        return context;
    }
    kiln_error_set(
        error, KILN_BUILD_FAILED,
        "PoCL can build nothing, because it cannot write to its cache folder, %s: %s. %s", folder,
        g_strerror(fault), kiln_pocl_cache_remedy(fault));
    return NULL;
}

#include "model/files.h"

#include "base/bounds.h"
#include "base/error.h"
#include "base/host.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>

static kiln_entry find_on_disk(const kiln_files *self, kiln_pool *pool, const char *path)
{
    (void)self;
    char identity[PATH_MAX];
    struct stat status;
    if (!realpath(path, identity) || stat(identity, &status) != 0 ||
        !(S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)))
        return (kiln_entry){KILN_ENTRY_NONE, NULL};
    return (kiln_entry){S_ISDIR(status.st_mode) ? KILN_ENTRY_FOLDER : KILN_ENTRY_FILE,
                        kiln_pool_string(pool, identity)};
}

static void *read_from_disk(const kiln_files *self, const char *path, size_t largest, size_t *size,
                            kiln_error *error)
{
    (void)self;
    return kiln_file_read(path, largest, size, error);
}

/* The front ends decode these. Taken as they are, their headers would pass for numbers. */
static bool is_encoded(const char *path)
{
    static const char *const extensions[] = {".npy", ".csv", ".tsv", ".txt", ".png"};
    const char *dot = strrchr(path, '.');
    for (size_t i = 0; dot && i < KILN_LENGTH(extensions); i++)
        if (strcasecmp(dot, extensions[i]) == 0)
            return true;
    return false;
}

static bool load_raw(const kiln_files *self, const char *path, kiln_type type, kiln_data *data,
                     kiln_error *error)
{
    if (is_encoded(path))
        return kiln_refuse(error, "The library reads only raw bytes, and %s would need decoding.",
                           path);
    size_t size = 0;
    void *bytes = self->read(self, path, KILN_MAX_DATA_FILE_BYTES, &size, error);
    return bytes && kiln_data_take_raw(path, bytes, size, type, data, error);
}

const kiln_files kiln_disk_files = {find_on_disk, read_from_disk, load_raw, NULL};

#include "workbench/capture/folder.h"

#include "base/error.h"
#include "workbench/capture/summary.h"

#include <errno.h>
#include <ftw.h>
#include <glib/gstdio.h>

#define SPOOL ".spool"

static bool has(const char *folder, const char *name)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS);
}

static bool move_aside(const char *folder, char **earlier, kiln_error *error)
{
    for (unsigned number = 1; !*earlier || g_file_test(*earlier, G_FILE_TEST_EXISTS); number++) {
        g_free(*earlier);
        *earlier = g_strdup_printf("%s.%u", folder, number);
    }
    return g_rename(folder, *earlier) == 0 ||
           kiln_refuse(error, "Could not move the earlier capture in %s aside: %s.", folder,
                       g_strerror(errno));
}

bool kiln_capture_folder_open(const char *folder, kiln_ledger *ledger, char **earlier,
                              kiln_error *error)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    g_autoptr(kiln_capture) old = kiln_capture_load(folder, NULL);
    if (listing && g_dir_read_name(listing) &&
        !(old || has(folder, SPOOL)
              ? move_aside(folder, earlier, error)
              : kiln_refuse(error, "%s holds other files. Choose a new or empty folder.", folder)))
        return false;
    const bool fits =
        kiln_print(ledger->spool, sizeof ledger->spool, "%s/" SPOOL, folder) < sizeof ledger->spool;
    return (fits && g_mkdir_with_parents(ledger->spool, 0777) == 0) ||
           kiln_refuse(error, "Could not make the folder %s: %s.", folder,
                       g_strerror(fits ? errno : ENAMETOOLONG));
}

void kiln_capture_folder_undo(const char *folder, const char *earlier)
{
    g_autofree char *spool = g_build_filename(folder, SPOOL, NULL);
    if (g_rmdir(spool) == 0 && g_rmdir(folder) == 0 && earlier)
        (void)g_rename(earlier, folder);
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    (void)g_remove(path);
    return 0;
}

void kiln_folder_remove(const char *folder)
{
    nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

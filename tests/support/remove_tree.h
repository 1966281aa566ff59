#pragma once

#include <ftw.h>
#include <glib.h>
#include <stdio.h>

static inline int remove_entry(const char *path, G_GNUC_UNUSED const struct stat *status,
                               G_GNUC_UNUSED int kind, G_GNUC_UNUSED struct FTW *place)
{
    return remove(path);
}

static inline void remove_tree(const char *path)
{
    nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

#include "gui/model/classics.h"

#include "workbench/experiment/file.h"

#include <gio/gio.h>

#define FOLDER "/org/kiln/Kiln/experiments/"

static int compare_names(const void *a, const void *b)
{
    return strcmp(*(char *const *)a, *(char *const *)b);
}

GStrv kiln_classics_dup_names(void)
{
    GStrv names = g_resources_enumerate_children(FOLDER, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    qsort(names, g_strv_length(names), sizeof *names, compare_names);
    return names;
}

kiln_experiment *kiln_classics_load(const char *name)
{
    g_autofree char *path = g_strconcat(FOLDER, name, NULL);
    g_autoptr(GBytes) file = g_resources_lookup_data(path, G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    return file ? kiln_experiment_from_text(g_bytes_get_data(file, NULL), g_bytes_get_size(file),
                                            name, NULL)
                : NULL;
}

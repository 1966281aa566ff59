#include "workbench/snapshot.h"

#include "model/experiment.h"

kiln_snapshot *kiln_snapshot_take(const kiln_experiment *experiment)
{
    const char *sample_name = kiln_experiment_text(experiment, KILN_KEY_SAMPLE, NULL);
    const kiln_sample *sample = sample_name ? kiln_sample_find(sample_name) : NULL;
    const char *path = kiln_experiment_text(experiment, KILN_KEY_SOURCE, NULL);
    const char *text = kiln_experiment_text(experiment, KILN_KEY_CODE, NULL);
    if (!text && !path && sample)
        text = kiln_sample_source(sample);
    g_autofree char *name =
        g_strconcat(sample ? kiln_sample_name(sample) : "untitled", ".cl", NULL);
    const char *include = kiln_experiment_text(experiment, KILN_KEY_INCLUDE, NULL);
    g_auto(GStrv) folders = include ? g_strsplit(include, ";", -1) : NULL;

    kiln_snapshot *snapshot = g_atomic_rc_box_new0(kiln_snapshot);
    if (!kiln_source_load(&snapshot->pool, text, path, name, (const char *const *)folders,
                          &snapshot->source, NULL))
        snapshot->source = (kiln_source){0};
    return snapshot;
}

kiln_snapshot *kiln_snapshot_ref(kiln_snapshot *snapshot)
{
    return g_atomic_rc_box_acquire(snapshot);
}

static void clear(void *snapshot)
{
    kiln_pool_clear(&((kiln_snapshot *)snapshot)->pool);
}

void kiln_snapshot_unref(kiln_snapshot *snapshot)
{
    if (snapshot)
        g_atomic_rc_box_release_full(snapshot, clear);
}

#include "workbench/experiment/snapshot.h"

#include "plan/origin.h"

kiln_snapshot *kiln_snapshot_take(const kiln_experiment *experiment)
{
    kiln_snapshot *snapshot = g_atomic_rc_box_new0(kiln_snapshot);
    kiln_origin origin;
    if (!kiln_origin_find(&snapshot->pool, experiment, &kiln_disk_files, &origin, NULL) ||
        !kiln_source_load(&snapshot->pool, &origin, &snapshot->source, NULL))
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

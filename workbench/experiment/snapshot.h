/* An experiment's source and headers as they were at one moment: files change after a run. */
#pragma once

#include "model/source.h"
#include "workbench/cleanup.h"

typedef struct {
    kiln_source source; /* with no files when it could not be read */
    kiln_pool pool;
} kiln_snapshot;

/* Never NULL. Its files have the names that a result's diagnostics give them. */
kiln_snapshot *kiln_snapshot_take(const kiln_experiment *experiment);

kiln_snapshot *kiln_snapshot_ref(kiln_snapshot *snapshot);
void kiln_snapshot_unref(kiln_snapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(kiln_snapshot, kiln_snapshot_unref)

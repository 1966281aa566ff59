/* Finds the devices, runs experiments on them and keeps the history.
 *
 * Signals: "devices-listed"; "progressed", also when it becomes busy or idle; and "finished", with
 * the KilnOutcome of each run. */
#pragma once

#include "gui/model/lane.h"
#include "gui/model/outcome.h"

#define KILN_TYPE_RUNNER (kiln_runner_get_type())
G_DECLARE_FINAL_TYPE(KilnRunner, kiln_runner, KILN, RUNNER, GObject)

typedef struct {
    kiln_stage stage;
    double fraction; /* of the whole batch */
    guint done;
    guint total; /* runs in the batch; 0 when idle */
} KilnProgress;

KilnRunner *kiln_runner_new(void);

/* NULL until they are listed, and when there are none: `kiln_runner_get_trouble()` says why. */
const kiln_device_list *kiln_runner_get_devices(KilnRunner *self);
const char *kiln_runner_get_trouble(KilnRunner *self);

/* Of KilnOutcome, the newest first. */
GListModel *kiln_runner_get_history(KilnRunner *self);
const KilnProgress *kiln_runner_get_progress(KilnRunner *self);

/* Its worker holds the runs' arrays. */
KilnLane *kiln_runner_get_lane(KilnRunner *self);

/* Only while idle. The device and the variant may be "all". */
void kiln_runner_start(KilnRunner *self, const kiln_experiment *experiment);
void kiln_runner_stop(KilnRunner *self);

/* Ends a run that could not even be described to the worker. */
void kiln_runner_refuse(KilnRunner *self, const kiln_error *error);

/* One shot on its way to being an experiment. Shared by the files that write it. */
#pragma once

#include "workbench/capture/programs.h"
#include "workbench/capture/recording.h"
#include "workbench/client/client.h"

typedef struct {
    const kiln_recording *recording;
    size_t number;
    const kiln_shot *shot;
    const char *folder;
    kiln_client *client;
    const kiln_watch *watch;
    /* Made on the way: */
    kiln_experiment *experiment; /* with relative paths */
    const char *device;      /* the id of the one that it ran on; NULL when Kiln finds none such */
    kiln_result *inspection; /* of the kernel with nothing set, for its parameters */
    GPtrArray *notes;
    const char *parted; /* a writable parameter that got a copy of memory that it shared */
    bool varies;
} kiln_saved_launch;

#define KILN_LAUNCH_FILE "launch.kiln"

/* launch.c. Writes the folder, which is gone again after a failure. `notes` is the caller's. */
bool kiln_launch_save(kiln_saved_launch *self, kiln_error *error);
/* A copy for the worker: with absolute paths, on that device, and run once. */
kiln_experiment *kiln_launch_locate(const kiln_saved_launch *self,
                                    const kiln_experiment *experiment);

static inline bool kiln_shot_has_outputs(const kiln_shot *shot)
{
    return shot->reached[KILN_AFTER_LAUNCH] && shot->purpose != KILN_SHOT_PRECAUTION;
}

/* arguments.c */
bool kiln_launch_set_arguments(kiln_saved_launch *self, kiln_error *error);
/* The argument of that parameter, or NULL. */
const kiln_argument *kiln_launch_parameter(const kiln_saved_launch *self, size_t index);
/* Of one element or value. */
kiln_type kiln_argument_type(const kiln_argument *argument);
/* A struct's, for NumPy; NULL for one that has no fields. */
const char *kiln_launch_record_type(const kiln_saved_launch *self, const char *name);

/* arrays.c: a buffer or an image. */
bool kiln_launch_set_memory(kiln_saved_launch *self, size_t index, kiln_error *error);

/* replay.c. Runs it, and sets down what that shows. False when it cannot run. */
bool kiln_launch_replay(kiln_saved_launch *self, kiln_error *error);

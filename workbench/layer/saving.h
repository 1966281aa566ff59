/* Taking a shot. Its reads are commands in the program's queue, chained to the launch by events, so
 * nothing here waits for the device: the launch may itself be waiting for the program. */
#pragma once

#include "workbench/layer/choice.h"
#include "workbench/layer/kernels.h"

typedef struct kiln_saving kiln_saving;

/* Makes the files, and enqueues the reads of the inputs after `waits`. `*ready` is then the event
 * for the launch to wait for. NULL when this launch cannot be saved, which is noted. */
kiln_saving *kiln_saving_start(cl_command_queue queue, const kiln_kernel_record *kernel,
                               const kiln_launch_choice *launch, cl_uint wait_count,
                               const cl_event *waits, cl_event *ready);

/* Enqueues the reads after `launch`, which is NULL if the driver refused it. Returns the last
 * event, for the caller to release. */
cl_event kiln_saving_follow(kiln_saving *self, cl_event launch);

/* Once that has failed, so that a later launch is saved instead. A read may still write to its
 * files, so nothing is freed. */
void kiln_saving_abandon(const kiln_saving *self);
/* Once that has ended well. */
void kiln_saving_free(kiln_saving *self);

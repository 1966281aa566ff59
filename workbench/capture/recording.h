/* Running a program under the layer, and serving it until it ends. */
#pragma once

#include "workbench/capture/shots.h"

#include <gio/gio.h>

#define KILN_USUAL_DISK_LIMIT ((size_t)4 << 30)

typedef struct {
    const char *const *command; /* this and the next end with NULL */
    const char *const *kernels; /* to save; NULL or empty for all */
    const size_t *launches;     /* to save, by their numbers from 1; none for a typical one */
    size_t launch_count;
    size_t disk_limit;
    const char *folder;         /* absolute. An earlier capture there is moved aside */
    const char *working_folder; /* the program's; NULL for the current one */
    const char *log; /* a name in `folder` for its output; NULL gives it Kiln's streams */
} kiln_capture_request;

typedef struct {
    kiln_capture_request request; /* borrowed */
    kiln_ledger *ledger;
    GPtrArray *programs; /* see programs.h */
    kiln_shots *shots;
    char *earlier; /* where the folder's last capture went, or NULL */
    GPid process;
    int status; /* as from waitpid() */
    uint64_t start_ns;
    uint64_t end_ns;
    int files[2]; /* the ledger and the layer */
    size_t recipes_read;
} kiln_recording;

kiln_recording *kiln_recording_start(const kiln_capture_request *request, kiln_error *error);
/* Blocks. Cancelling interrupts the program, and kills it if that does not end it soon. One that
 * has a log has a process group of its own, and that goes for all of it. */
void kiln_recording_wait(kiln_recording *self, GCancellable *cancellable);
/* Removes the spool. */
void kiln_recording_free(kiln_recording *self);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(kiln_recording, kiln_recording_free)

/* An open device with an in-order queue. A context and everything made from it belong to
 * one thread at a time; threads with a context each run freely side by side. */
#ifndef KILN_CONTEXT_H
#define KILN_CONTEXT_H

#include <kiln/device.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct kiln_context kiln_context;

/* Nanoseconds that the device spent on queued work. */
typedef struct kiln_profile {
    uint64_t upload;
    uint64_t kernel; /* all launches, added up */
    uint64_t download;
    uint64_t kernel_span; /* from the first launch's start to the last one's end */
    bool host_clock;      /* the driver's timestamps are implausible, so the host timed the work */
} kiln_profile;

/* Opens the device that kiln_device_list_choose() picks for `choice`, which may be NULL. */
kiln_context *kiln_context_open(const char *choice, kiln_error *error);
/* The device closes, after its queued work, once all that was made from the context is freed too.
 */
void kiln_context_free(kiln_context *context);

/* Belongs to the context. */
const kiln_device *kiln_context_device(const kiln_context *context);

/* Waits for all queued work. `profile`, unless NULL, gets its times since the previous call.
 * kiln_run() makes such calls too, so read your times before it. */
bool kiln_context_finish(kiln_context *context, kiln_profile *profile, kiln_error *error);

/* Transfers and launches are timed unless this turns it off. Timing can double a small launch's
 * cost on a GPU. Untimed work is left out of the profile; kiln_run() always times its own. A change
 * waits for queued work, and gives the context another cl_command_queue. */
bool kiln_context_set_timing(kiln_context *context, bool timing, kiln_error *error);

/* The cl_device_id, cl_context and cl_command_queue, borrowed, for your own OpenCL calls. */
struct _cl_device_id *kiln_context_cl_device(const kiln_context *context);
struct _cl_context *kiln_context_cl_context(const kiln_context *context);
struct _cl_command_queue *kiln_context_cl_queue(const kiln_context *context);

#ifdef __cplusplus
}
#endif

#endif

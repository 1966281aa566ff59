/* Captures a program, on a lane of its own. The application lasts until the program has ended. */
#pragma once

#include "workbench/capture/summary.h"

/* What the user typed. An empty text stands for the default; the command has none. */
typedef struct {
    const char *command;
    const char *working_folder;
    const char *folder; /* a relative one starts from the working folder */
    const char *kernels;
    const char *launches;
    const char *disk_limit;
} KilnCaptureOrder;

typedef struct {
    bool is_saving;  /* the program has ended */
    size_t launches; /* so far */
    double saved;    /* the fraction of its kernels */
} KilnCaptureProgress;

typedef struct KilnCaptureJob KilnCaptureJob;

/* `capture` is NULL when the program could not start. The job is gone after this call. */
typedef void (*KilnCaptureHandler)(void *owner, const char *folder, const kiln_capture *capture,
                                   const kiln_error *error);

/* NULL for a bad order. `owner` is a GObject, and `handler` is called only while it lives. */
KilnCaptureJob *kiln_capture_job_start(const KilnCaptureOrder *order, KilnCaptureHandler handler,
                                       void *owner, kiln_error *error);

KilnCaptureProgress kiln_capture_job_get_progress(KilnCaptureJob *job);

/* Interrupts the program, whose launches are then saved as usual. */
void kiln_capture_job_interrupt(KilnCaptureJob *job);
/* The same, but saves no more launches. */
void kiln_capture_job_abandon(KilnCaptureJob *job);

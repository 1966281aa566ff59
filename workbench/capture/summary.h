/* What was seen of a program, as plain data: capture.json. */
#pragma once

#include "workbench/cleanup.h"
#include "workbench/layer/ledger.h"

#define KILN_CAPTURE_FILE "capture.json"
#define KILN_CAPTURE_TRACE "trace.json"
#define KILN_CAPTURE_REPORT "report.html"

/* All the kernels of one name. */
typedef struct {
    const char *name;
    size_t launches;
    double total_ns;
    double median_ns;               /* NaN when none was timed */
    double share;                   /* of all kernels' time */
    const char *const *experiments; /* paths inside the capture's folder */
    size_t experiment_count;
    const char *why_not; /* NULL when it has some */
    bool varies;         /* its output does, from run to run */
    const char *const *notes;
    size_t note_count;
} kiln_captured_kernel;

typedef struct {
    const char *kind; /* "upload", "download", "copy", "map" or "build" */
    size_t count;
    size_t bytes;
    double total_ns;
} kiln_captured_activity;

typedef struct {
    const char *call;
    const char *kernel; /* may be NULL */
    const char *error;  /* "CL_INVALID_VALUE" */
    const char *explanation;
    size_t count;
} kiln_failed_call;

typedef struct {
    kiln_activity activity;
    const char *name; /* the kernel's, or the activity's kind */
    size_t process;
    size_t lane;     /* as in kiln_ledger_span */
    double start_ns; /* since the program's start */
    double duration_ns;
    size_t bytes;
} kiln_captured_span;

typedef struct {
    const char *command;
    size_t exit_status; /* 128 more than a signal that ended it */
    const char *signal; /* that one, in words; or NULL */
    double wall_ns;
    kiln_captured_kernel *kernels; /* the most time first */
    size_t kernel_count;
    const kiln_captured_activity *activities; /* those that there were */
    size_t activity_count;
    const kiln_failed_call *failures;
    size_t failure_count;
    const char *const *notes;
    size_t note_count;
    const kiln_captured_span *spans; /* only in one that was just made, and in its trace */
    size_t span_count;
    kiln_pool pool;
} kiln_capture;

void kiln_capture_free(kiln_capture *capture);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(kiln_capture, kiln_capture_free)

void kiln_capture_note(kiln_capture *capture, const char *format, ...) G_GNUC_PRINTF(2, 3);

char *kiln_capture_to_json(const kiln_capture *capture);
/* Refuses one that names an experiment outside its folder. */
kiln_capture *kiln_capture_load(const char *folder, kiln_error *error);

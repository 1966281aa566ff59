/* Commands that are under way, and their times once they have ended. Drivers call back late, so
 * each later call of the program's looks instead. */
#pragma once

#include "workbench/layer/layer.h"
#include "workbench/layer/ledger.h"

typedef struct {
    kiln_activity activity;
    const char *call;
    cl_command_queue queue;
    cl_event *wanted; /* by the program; may be NULL */
    size_t bytes;
    size_t kernel; /* a launch's places in the ledger */
    size_t shape;
    size_t others; /* untimed launches that it stands for */
    uint64_t queued_ns;
    cl_event event;
    /* Ends after the command. Both are NULL unless it is being saved. */
    cl_event last;
    struct kiln_saving *saving;
} kiln_watched_command;

/* Every enqueue goes between these two. The first gives the place for its event; the second takes
 * and returns its code. */
cl_event *kiln_command_open(kiln_watched_command *command);
cl_int kiln_command_close(kiln_watched_command *command, cl_int code, bool has_waited);

/* How many unfinished commands to look past. */
typedef enum {
    KILN_IN_PASSING = 1,
    KILN_AFTER_WAITING = 16,
    KILN_AT_EXIT = INT32_MAX,
} kiln_thoroughness;

void kiln_commands_collect(kiln_thoroughness thoroughness);

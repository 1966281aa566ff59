/* Asking a worker one thing at a time, within time limits. A worker is started when one is needed,
 * and is replaced after it crashes, overstays or is cancelled. */
#pragma once

#include "workbench/bundle/bundle.h"
#include "workbench/protocol/message.h"
#include "workbench/protocol/stage.h"

#include <kiln/result.h>

#include <gio/gio.h>

/* How a caller follows and stops a request. Every member may be NULL, and so may the whole. */
typedef struct {
    GCancellable *cancellable;
    void (*progress)(kiln_stage stage, double fraction, void *user_data);
    void *user_data;
} kiln_watch;

typedef struct {
    char **environment; /* for its workers, or NULL; owned */
    struct kiln_process *process;
    bool is_greeted; /* by that process */
} kiln_session;

/* Takes each KILN_MESSAGE_FILE and KILN_MESSAGE_PIECE. */
typedef struct {
    void (*take)(const kiln_message *message, void *user_data);
    void *user_data;
} kiln_sink;

typedef struct {
    kiln_message_kind kind;
    size_t number;
    const void *data;
    size_t length;
    double launch_seconds;     /* for each launch; 0 for no limit */
    double driver_seconds;     /* for loading drivers, and for building; 0 for no limit */
    const kiln_bundle *bundle; /* for its large files; or NULL */
    const kiln_sink *sink;     /* or NULL */
} kiln_request;

/* Ends the worker and frees the environment. */
void kiln_session_clear(kiln_session *session);
void kiln_session_end_worker(kiln_session *session);

/* Either `reply` gets a message that is no result, and NULL is returned; or the result is returned:
 * the worker's own, or one that says what became of the worker. */
kiln_result *kiln_session_ask(kiln_session *session, const kiln_request *request,
                              const kiln_watch *watch, kiln_message *reply);

/* A result that says only that this went wrong. */
kiln_result *kiln_result_for_error(const kiln_error *error);

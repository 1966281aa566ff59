/* One worker process, seen from the front end. */
#pragma once

#include "workbench/protocol/message.h"

#include <kiln/error.h>

#include <gio/gio.h>

typedef struct kiln_process kiln_process;

typedef enum {
    KILN_HEARD_MESSAGE,
    KILN_HEARD_NOTHING, /* by the deadline */
    KILN_HEARD_CANCEL,
    KILN_HEARD_END, /* it died, or sent nonsense */
    KILN_HEARD_SHORTFALL,
} kiln_heard;

/* A NULL `environment` is this process's own. */
kiln_process *kiln_process_start(char **environment, kiln_error *error);

/* Queues a request; it travels while kiln_process_listen() waits. */
void kiln_process_send(kiln_process *process, kiln_message_kind kind, size_t number,
                       const void *data, size_t length);

/* Queues `size` bytes of a file, outside any message. It takes over the descriptor. If they cannot
 * be read, the next thing heard is KILN_HEARD_SHORTFALL. */
void kiln_process_send_file(kiln_process *process, int file, size_t size);

/* `deadline` is a g_get_monotonic_time(), or G_MAXINT64. */
kiln_heard kiln_process_listen(kiln_process *process, gint64 deadline, GCancellable *cancellable,
                               kiln_message *message);

bool kiln_process_has_ended(const kiln_process *process);
int kiln_process_id(const kiln_process *process);

typedef struct {
    int signal;       /* that ended it before we did, or 0 */
    char *last_words; /* the end of its standard error; release with g_free() */
} kiln_ending;

/* Ends and frees it. `ending` may be NULL. */
void kiln_process_end(kiln_process *process, kiln_ending *ending);

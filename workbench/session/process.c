#include "workbench/session/process.h"

#include "base/error.h"
#include "workbench/server/worker.h"

#include <errno.h>
#include <fcntl.h>
#include <glib-unix.h>
#include <poll.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    LAST_WORDS_KEPT = 4096,
    DYING_GRACE_MS = 100,
    PIPE_BYTES = 1 << 20,
    REAPING_PATIENCE_MS = 200,
};

struct kiln_process {
    GPid id;
    int requests;
    int replies;
    int errors;
    GString *outgoing;
    size_t sent;
    int file; /* follows `outgoing` while it has bytes left */
    size_t file_left;
    bool fell_short;
    GString *incoming;
    GString *last_words;
    bool replies_ended;
};

kiln_process *kiln_process_start(char **environment, kiln_error *error)
{
    /* A write to a dead worker must be an error, and its death must be ours to collect. */
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGCHLD, SIG_DFL);

    /* By this name it is the very same program, even after an upgrade replaced the file. */
    const char *const argv[] = {"/proc/self/exe", "kiln-worker", KILN_WORKER_FLAG, NULL};
    kiln_process process = {0};
    g_autoptr(GError) failure = NULL;
    if (!g_spawn_async_with_pipes_and_fds(
            NULL, argv, (const char *const *)environment,
            G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_FILE_AND_ARGV_ZERO | G_SPAWN_CLOEXEC_PIPES, NULL,
            NULL, -1, -1, -1, NULL, NULL, 0, &process.id, &process.requests, &process.replies,
            &process.errors, &failure)) {
        kiln_error_set(error, KILN_CRASHED, "Could not start the process that runs kernels: %s.",
                       failure->message);
        return NULL;
    }
    g_unix_set_fd_nonblocking(process.requests, TRUE, NULL);
    g_unix_set_fd_nonblocking(process.errors, TRUE, NULL);
    process.outgoing = g_string_new(NULL);
    process.incoming = g_string_new(NULL);
    process.last_words = g_string_new(NULL);
    return g_memdup2(&process, sizeof process);
}

void kiln_process_send(kiln_process *process, kiln_message_kind kind, size_t number,
                       const void *data, size_t length)
{
    kiln_message_append(process->outgoing, kind, number, data, length);
}

void kiln_process_send_file(kiln_process *process, int file, size_t size)
{
    fcntl(process->requests, F_SETPIPE_SZ, PIPE_BYTES); /* fewer turns; a refusal does no harm */
    process->file = file;
    process->file_left = size;
}

/* The pipe only borrows the file's pages, so the worker's read is the one copy. */
static void splice_some(kiln_process *process)
{
    const ssize_t moved =
        splice(process->file, NULL, process->requests, NULL, process->file_left, SPLICE_F_NONBLOCK);
    process->fell_short =
        moved == 0 || (moved < 0 && errno != EAGAIN && errno != EINTR && errno != EPIPE);
    if ((process->file_left -= (size_t)MAX(moved, 0)) == 0)
        close(process->file);
}

static void write_some(kiln_process *process)
{
    GString *outgoing = process->outgoing;
    const ssize_t written =
        write(process->requests, outgoing->str + process->sent, outgoing->len - process->sent);
    process->sent += (size_t)MAX(written, 0);
    if (process->sent == outgoing->len || (written < 0 && errno == EPIPE)) {
        g_string_truncate(outgoing, 0);
        process->sent = 0;
    }
}

static void read_errors(kiln_process *process)
{
    GString *words = process->last_words;
    if (process->errors >= 0 && !kiln_message_receive_bytes(process->errors, words)) {
        close(process->errors);
        process->errors = -1;
    }
    if (words->len > LAST_WORDS_KEPT)
        g_string_erase(words, 0, (gssize)(words->len - LAST_WORDS_KEPT));
}

static void exchange(kiln_process *process, int timeout_ms, int cancel)
{
    struct pollfd ready[] = {
        {process->replies, POLLIN, 0},
        {process->errors, POLLIN, 0},
        {process->outgoing->len || process->file_left ? process->requests : -1, POLLOUT, 0},
        {cancel, POLLIN, 0},
    };
    if (poll(ready, G_N_ELEMENTS(ready), timeout_ms) < 1)
        return;
    if (ready[0].revents)
        process->replies_ended = !kiln_message_receive_bytes(process->replies, process->incoming);
    if (ready[1].revents)
        read_errors(process);
    if (ready[2].revents)
        (process->outgoing->len ? write_some : splice_some)(process);
}

kiln_heard kiln_process_listen(kiln_process *process, gint64 deadline, GCancellable *cancellable,
                               kiln_message *message)
{
    for (bool late = false;;) {
        if (g_cancellable_is_cancelled(cancellable))
            return KILN_HEARD_CANCEL;
        const kiln_message_state state = kiln_message_take(process->incoming, message);
        if (state == KILN_MESSAGE_WHOLE)
            return KILN_HEARD_MESSAGE;
        if (state == KILN_MESSAGE_MALFORMED || process->replies_ended)
            return KILN_HEARD_END;
        if (process->fell_short)
            return KILN_HEARD_SHORTFALL;
        if (late)
            return KILN_HEARD_NOTHING;
        /* One more look after the deadline, in case it was this process that slept (Ctrl+Z). */
        const gint64 left_us = deadline - g_get_monotonic_time();
        late = left_us <= 0;
        exchange(process, late ? 0 : (int)MIN(left_us / 1000 + 1, G_MAXINT),
                 g_cancellable_get_fd(cancellable));
        g_cancellable_release_fd(cancellable);
    }
}

bool kiln_process_has_ended(const kiln_process *process)
{
    struct pollfd hang_up = {.fd = process->replies};
    return poll(&hang_up, 1, 0) == 1;
}

int kiln_process_id(const kiln_process *process)
{
    return process->id;
}

/* Leaves it unreaped, so that its id still names its process group. */
static bool await_death(GPid id, int patience_ms, siginfo_t *death)
{
    const gint64 deadline = g_get_monotonic_time() + (gint64)patience_ms * 1000;
    *death = (siginfo_t){0};
    while (waitid(P_PID, (id_t)id, death, WEXITED | WNOHANG | WNOWAIT) == 0 && death->si_pid == 0 &&
           g_get_monotonic_time() < deadline)
        g_usleep(500);
    return death->si_pid != 0;
}

static void *reap(void *id)
{
    waitpid(GPOINTER_TO_INT(id), NULL, 0);
    return NULL;
}

void kiln_process_end(kiln_process *process, kiln_ending *ending)
{
    siginfo_t death;
    const bool died = await_death(process->id, process->replies_ended ? DYING_GRACE_MS : 0, &death);
    read_errors(process);
    if (ending)
        *ending = (kiln_ending){died && death.si_code != CLD_EXITED ? death.si_status : 0,
                                g_strdup(process->last_words->str)};
    close(process->requests);
    kill(-process->id, SIGKILL);
    kill(process->id, SIGKILL); /* it may not have made its group yet */
    /* Unmapping gigabytes, or a hung GPU, can take a while. Stop must not. */
    if (await_death(process->id, REAPING_PATIENCE_MS, &death))
        reap(GINT_TO_POINTER(process->id));
    else
        g_thread_unref(g_thread_new("reaper", reap, GINT_TO_POINTER(process->id)));

    close(process->replies);
    if (process->file_left)
        close(process->file);
    if (process->errors >= 0)
        close(process->errors);
    g_string_free(process->outgoing, TRUE);
    g_string_free(process->incoming, TRUE);
    g_string_free(process->last_words, TRUE);
    g_free(process);
}

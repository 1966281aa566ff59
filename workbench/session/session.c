#include "workbench/session/session.h"

#include "base/error.h"
#include "model/result.h"
#include "workbench/cleanup.h"
#include "workbench/result/json.h"
#include "workbench/session/process.h"

#include <signal.h>

void kiln_session_end_worker(kiln_session *session)
{
    if (session->process)
        kiln_process_end(g_steal_pointer(&session->process), NULL);
}

void kiln_session_clear(kiln_session *session)
{
    kiln_session_end_worker(session);
    g_clear_pointer(&session->environment, g_strfreev);
}

kiln_result *kiln_result_for_error(const kiln_error *error)
{
    kiln_result *result = kiln_must(kiln_result_new());
    kiln_result_fail(result, error);
    return result;
}

static double limit_for(const kiln_request *request, kiln_stage stage)
{
    if (kiln_stage_launches(stage) || kiln_stage_measures_peak(stage) || stage == KILN_STAGE_PYTHON)
        return request->launch_seconds;
    return stage == KILN_STAGE_START || stage == KILN_STAGE_BUILD ? request->driver_seconds : 0;
}

static const char *culprit(kiln_stage stage)
{
    switch (stage) {
    case KILN_STAGE_START: return "The OpenCL driver";
    case KILN_STAGE_BUILD: return "The driver's compiler";
    case KILN_STAGE_REFERENCE: return "The reference kernel";
    case KILN_STAGE_PYTHON: return "The Python function";
    case KILN_STAGE_WARM_UP:
    case KILN_STAGE_MEASURE: return "The kernel";
    default: return "The process that runs kernels";
    }
}

static const char *cause_of(int signal_number, kiln_stage stage)
{
    if (signal_number == SIGKILL)
        return " It was killed from outside, perhaps because memory ran out.";
    if (signal_number == SIGFPE)
        return " It probably divided an integer by zero.";
    if (kiln_stage_launches(stage) || stage == KILN_STAGE_VERIFY)
        return " The usual cause is an index far outside an array; others are a barrier that only "
               "some "
               "work-items reach, recursion, or a huge private array. “kiln check” can find the "
               "line.";
    return stage == KILN_STAGE_BUILD ? " Try other build options, or another device." : "";
}

static void explain_crash(kiln_stage stage, const kiln_ending *ending, kiln_result *result,
                          kiln_error *error)
{
    kiln_error_set(error, KILN_CRASHED, "%s crashed", culprit(stage));
    if (ending->signal)
        kiln_error_append(error, " (%s)", g_strsignal(ending->signal));
    kiln_error_append(error, ".%s", cause_of(ending->signal, stage));
    if (kiln_stage_launches(stage) && (ending->signal == SIGSEGV || ending->signal == SIGBUS))
        kiln_result_edit_extras(result)->cause = KILN_CAUSE_BAD_ADDRESS;
    const char *last_line = strrchr(g_strstrip(ending->last_words), '\n');
    last_line = last_line ? last_line + 1 : ending->last_words;
    /* Clang counts warnings, and Intel asks for a bug report whoever is at fault. */
    if (*last_line && !g_str_has_suffix(last_line, " generated.") &&
        !g_str_has_prefix(last_line, "PLEASE submit a bug report"))
        kiln_result_add_note(result, "The driver's last words: %s", last_line);
}

static void explain_timeout(kiln_stage stage, double seconds, kiln_error *error)
{
    kiln_error_set(error, KILN_TIMED_OUT, "%s was still busy after %g s, and was stopped.",
                   culprit(stage), seconds);
    if (stage == KILN_STAGE_PYTHON)
        kiln_error_append(error, " Use a smaller size, or raise the timeout.");
    if (kiln_stage_launches(stage))
        kiln_error_append(
            error, " Look for a loop that never ends, or a barrier that only some work-items "
                   "reach. If it just needs longer, use a smaller size or raise the timeout.");
}

static void explain_loss(kiln_session *session, const kiln_request *request, kiln_heard heard,
                         kiln_stage stage, kiln_result *result)
{
    kiln_ending ending;
    kiln_process_end(g_steal_pointer(&session->process), &ending);
    kiln_error error;
    if (heard == KILN_HEARD_CANCEL)
        kiln_error_set(&error, KILN_CANCELLED, "The run was stopped.");
    else if (heard == KILN_HEARD_SHORTFALL)
        (void)kiln_refuse(&error, "A data file could not be read to its end. Is it being written?");
    else if (heard == KILN_HEARD_NOTHING)
        explain_timeout(stage, limit_for(request, stage), &error);
    else
        explain_crash(stage, &ending, result, &error);
    if (kiln_result_extras(result)->may_print && heard != KILN_HEARD_CANCEL)
        kiln_result_add_note(result, "Whatever the kernel printed was lost: drivers hand over "
                                     "printf's text only when a launch ends. To see it, return "
                                     "straight after the printf.");
    if (stage == KILN_STAGE_REFERENCE || stage == KILN_STAGE_PYTHON)
        kiln_result_edit_extras(result)->cause = KILN_CAUSE_REFERENCE;
    kiln_result_fail(result, &error);
    g_free(ending.last_words);
}

static bool start_worker(kiln_session *session, kiln_error *error)
{
    if (session->process && kiln_process_has_ended(session->process))
        kiln_session_end_worker(session); /* between requests, so no request's fault */
    if (session->process)
        return true;
    if (!(session->process = kiln_process_start(session->environment, error)))
        return false;
    session->is_greeted = false;
    kiln_process_send(session->process, KILN_MESSAGE_HELLO, KILN_PROTOCOL, KILN_VERSION,
                      strlen(KILN_VERSION));
    return true;
}

static bool accept_greeting(kiln_session *session, const kiln_message *hello, kiln_error *error)
{
    const bool is_hello = hello->kind == KILN_MESSAGE_HELLO;
    session->is_greeted = is_hello && hello->number == KILN_PROTOCOL;
    return session->is_greeted ||
           kiln_fail(error, KILN_UNSUPPORTED,
                     "This is Kiln " KILN_VERSION
                     ", and the process that runs kernels is Kiln %s, which speaks another "
                     "protocol. Use one version for both.",
                     is_hello ? kiln_format_excerpt(hello->data).text : "of an unknown version");
}

static void send_contents(kiln_process *process, const kiln_bundle *bundle, const char *path)
{
    kiln_error error = {0};
    size_t size = 0;
    const int file = kiln_bundle_open_large(bundle, path, &size, &error);
    kiln_process_send(process, KILN_MESSAGE_CONTENTS, size, error.message, strlen(error.message));
    if (file >= 0)
        kiln_process_send_file(process, file, size);
}

/* False for a message that is not about files. */
static bool pass_files(kiln_process *process, const kiln_request *request,
                       const kiln_message *message)
{
    if (request->bundle && message->kind == KILN_MESSAGE_WANT)
        send_contents(process, request->bundle, message->data);
    else if (request->sink &&
             (message->kind == KILN_MESSAGE_FILE || message->kind == KILN_MESSAGE_PIECE))
        request->sink->take(message, request->sink->user_data);
    else
        return false;
    return true;
}

/* The dialogue so far. */
typedef struct {
    kiln_stage stage;
    kiln_result *result; /* the plan, then the final one */
    bool answered;
} dialogue;

static bool take_message(dialogue *state, kiln_message *message, const kiln_watch *watch,
                         kiln_message *reply)
{
    if (message->kind == KILN_MESSAGE_PROGRESS) {
        state->stage = (kiln_stage)MIN(message->number, KILN_STAGE_START);
        if (watch->progress)
            watch->progress(state->stage, CLAMP(kiln_read_double(message->data, NULL), 0, 1),
                            watch->user_data);
        return true;
    }
    if (message->kind != KILN_MESSAGE_PLAN && message->kind != KILN_MESSAGE_RESULT) {
        if (!reply || message->kind < KILN_MESSAGE_DEVICES)
            return false;
        *reply = *message;
        message->data = NULL;
        g_clear_pointer(&state->result, kiln_result_free);
        return state->answered = true;
    }
    kiln_result *result = kiln_result_from_json(message->data);
    if (!result)
        return false;
    kiln_result_free(state->result);
    state->result = result;
    state->answered = message->kind == KILN_MESSAGE_RESULT;
    return true;
}

kiln_result *kiln_session_ask(kiln_session *session, const kiln_request *request,
                              const kiln_watch *watch, kiln_message *reply)
{
    static const kiln_watch unwatched = {0};
    watch = watch ? watch : &unwatched;
    dialogue state = {KILN_STAGE_START, kiln_must(kiln_result_new()), false};
    kiln_error error = {KILN_CANCELLED, .message = "The run was stopped."};
    if (g_cancellable_is_cancelled(watch->cancellable) || !start_worker(session, &error)) {
        kiln_result_fail(state.result, &error);
        return state.result;
    }
    kiln_process_send(session->process, request->kind, request->number, request->data,
                      request->length);
    while (!state.answered) {
        const double seconds = limit_for(request, state.stage);
        const gint64 deadline =
            seconds > 0 ? g_get_monotonic_time() + (gint64)(seconds * G_USEC_PER_SEC) : G_MAXINT64;
        g_auto(kiln_message) message = {0};
        const kiln_heard heard =
            kiln_process_listen(session->process, deadline, watch->cancellable, &message);
        if (heard == KILN_HEARD_MESSAGE && !session->is_greeted) {
            if (accept_greeting(session, &message, &error))
                continue;
            kiln_session_end_worker(session);
            kiln_result_fail(state.result, &error);
            return state.result;
        }
        if (heard != KILN_HEARD_MESSAGE || !(pass_files(session->process, request, &message) ||
                                             take_message(&state, &message, watch, reply))) {
            explain_loss(session, request, heard, state.stage, state.result);
            return state.result;
        }
    }
    if (state.result && state.result->status == KILN_CRASHED)
        kiln_session_end_worker(session); /* after a fault on a GPU, its context is dead */
    return state.result;
}

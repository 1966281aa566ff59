#include "workbench/server/server.h"

#include "base/bounds.h"
#include "base/error.h"
#include "model/experiment.h"
#include "model/result.h"
#include "run/replay.h"
#include "run/run.h"
#include "workbench/bundle/bundle.h"
#include "workbench/digest/digest.h"
#include "workbench/digest/table.h"
#include "workbench/driver_cache.h"
#include "workbench/export/export.h"
#include "workbench/export/folder.h"
#include "workbench/faults/report.h"
#include "workbench/peak/remembered.h"
#include "workbench/protocol/stage.h"
#include "workbench/python/caller.h"
#include "workbench/result/json.h"
#include "workbench/server/capture.h"
#include "workbench/server/devices.h"
#include "workbench/server/driver_code.h"
#include "workbench/server/inspection.h"
#include "workbench/server/kept_runs.h"
#include "workbench/server/metering.h"
#include "workbench/server/pipes.h"
#include "workbench/server/racing.h"
#include "workbench/server/recording.h"
#include "workbench/server/save.h"
#include "workbench/server/supply.h"

#include <unistd.h>

static const size_t checker_log_bytes = 256 * KILN_MIB; /* far above its limit on reports */
/* Oclgrind falls silent after so many reports in all its life. This is some hundreds of them. */
static const size_t wearing_log_bytes = KILN_MIB / 4;
static const gint64 progress_interval_us = 20000;

typedef struct {
    kiln_pipes pipes;
    GHashTable *contexts; /* by device id */
    kiln_kept_runs runs;
    kiln_baseline *baseline;
    kiln_python python;
    kiln_stage stage;
    gint64 reported_at;
    bool checking;
    kiln_capture *printing;
    kiln_capture *complaining;
    char *printed;
    char *checker_log;
    size_t logged_bytes; /* by every check so far */
} server;

static void begin_captures(server *self)
{
    kiln_metering_reset(NULL);
    self->printing = kiln_capture_begin(STDOUT_FILENO, KILN_MAX_PRINTED_BYTES);
    if (self->checking) /* unheard, the checker would seem to have found nothing */
        self->complaining = kiln_must(kiln_capture_begin(STDERR_FILENO, checker_log_bytes));
}

static void end_captures(server *self)
{
    size_t dropped = 0;
    if (self->complaining)
        self->checker_log = kiln_capture_end(g_steal_pointer(&self->complaining), &dropped);
    if (!self->printing)
        return;
    g_autofree char *text = kiln_capture_end(g_steal_pointer(&self->printing), &dropped);
    g_free(self->printed); /* of a run that was void */
    self->printed = dropped ? g_strdup_printf("%s\n[%s more were printed and dropped]\n", text,
                                              kiln_format_bytes(dropped).text)
                            : g_steal_pointer(&text);
}

static void report(server *self, kiln_stage stage, double fraction)
{
    const gint64 now = g_get_monotonic_time();
    if (stage == self->stage && now - self->reported_at < progress_interval_us)
        return;
    if (stage != self->stage) {
        end_captures(self);
        if (stage == KILN_STAGE_WARM_UP) /* exactly one run's worth */
            begin_captures(self);
    }
    self->stage = stage;
    self->reported_at = now;
    const kiln_label text = kiln_format_number(fraction);
    kiln_pipes_send(&self->pipes, KILN_MESSAGE_PROGRESS, stage, text.text, strlen(text.text));
}

static bool on_progress(kiln_phase phase, double fraction, void *user_data)
{
    report(user_data, (kiln_stage)phase, fraction);
    return true; /* a front end cancels by ending the worker */
}

static void on_python(bool is_busy, void *user_data)
{
    report(user_data, is_busy ? KILN_STAGE_PYTHON : KILN_STAGE_LOAD, 0.1);
}

static void on_planned(const kiln_result *result, void *user_data)
{
    kiln_pipes_send_result(&((server *)user_data)->pipes, KILN_MESSAGE_PLAN, result);
}

static kiln_context *context_for(server *self, const char *id, kiln_error *error)
{
    kiln_context *context = g_hash_table_lookup(self->contexts, id ? id : "");
    if (!context && (context = kiln_context_open(id, error)))
        g_hash_table_insert(self->contexts, g_strdup(id ? id : ""), context);
    return kiln_driver_cache_vet(context, error);
}

/* An old side that is wrong can still be told from the new. */
static void keep_baseline(server *self, kiln_live_run *live, bool is_old, kiln_result *result)
{
    g_clear_pointer(&self->baseline, kiln_baseline_free);
    kiln_error error;
    const bool is_worth_it = kiln_status_is_success(result->status) ||
                             (is_old && kiln_status_is_mismatch(result->status));
    if (is_worth_it && live->finished &&
        !(self->baseline = kiln_live_make_baseline(
              live, is_old ? KILN_BASELINE_OLD : KILN_BASELINE_UNTUNED, &error)))
        kiln_result_fail(result, &error);
}

static void run(server *self, kiln_context *context, const kiln_experiment *experiment,
                const kiln_run_hooks *hooks, const kiln_message *request)
{
    kiln_kept_runs_trim(&self->runs);
    kiln_live_run *live = NULL;
    g_autoptr(kiln_result) result = kiln_must(kiln_run_hooked(context, experiment, hooks, &live));
    end_captures(self);
    g_autofree char *printed = g_steal_pointer(&self->printed);
    if (printed)
        kiln_result_edit_extras(result)->printed =
            kiln_pool_string(kiln_result_pool(result), printed);
    g_autofree char *checker_log = g_steal_pointer(&self->checker_log);
    if (checker_log) {
        kiln_checker_report(live, result, checker_log);
        kiln_metering_report(result);
        self->logged_bytes += strlen(checker_log);
        kiln_result_edit_extras(result)->wore_checker = self->logged_bytes > wearing_log_bytes;
    }
    if (request->kind == KILN_MESSAGE_BASELINE)
        keep_baseline(self, live, request->number == KILN_BASELINE_OLD, result);
    if (hooks->baseline && request->number > 0 && kiln_status_is_success(result->status)) {
        on_planned(result, self); /* should one of them crash now */
        kiln_race_baseline(live, hooks, (double)request->number / 1000, result);
    }
    kiln_pipes_send_result(&self->pipes, KILN_MESSAGE_RESULT, result);
    if (request->kind != KILN_MESSAGE_RUN || request->number == 0)
        kiln_live_free(live);
    else
        kiln_kept_runs_add(&self->runs, request->number, live);
}

static void export(server *self, const kiln_plan *plan, kiln_result *result)
{
    report(self, KILN_STAGE_SAVE, 1);
    g_autoptr(GArray) files = kiln_export(plan, result);
    for (guint i = 0; files && i < files->len; i++) {
        const kiln_export_file *file = &g_array_index(files, kiln_export_file, i);
        kiln_pipes_send_file(&self->pipes, file->name, file->bytes);
    }
}

static void inspect(server *self, kiln_context *context, const kiln_experiment *experiment,
                    const kiln_run_hooks *hooks, const kiln_message *request)
{
    kiln_live_run *live = NULL;
    g_autoptr(kiln_result) result =
        kiln_must(kiln_inspect_hooked(context, experiment, hooks, &live));
    const bool is_built = result->status == KILN_BUILT && live;
    if (is_built && live->plan)
        kiln_inspection_complete(live->plan, result);
    if (request->kind == KILN_MESSAGE_EXPORT && is_built) {
        export(self, live->plan, result);
    } else if (request->kind == KILN_MESSAGE_INSPECT && request->number == 1 && live) {
        report(self, KILN_STAGE_BUILD, 1); /* PoCL compiles every kernel for it */
        kiln_driver_code_add(live->program, result);
    }
    kiln_pipes_send_result(&self->pipes, KILN_MESSAGE_RESULT, result);
    kiln_live_free(live);
}

static void refuse_candidate(const server *self)
{
    g_autoptr(kiln_result) result = kiln_must(kiln_result_new());
    kiln_result_fail(
        result,
        &(kiln_error){KILN_REFUSED, .message = "The untuned output is no longer in memory."});
    kiln_result_edit_extras(result)->cause = KILN_CAUSE_NO_BASELINE;
    kiln_pipes_send_result(&self->pipes, KILN_MESSAGE_RESULT, result);
}

static bool only_plans(kiln_message_kind kind)
{
    return kind == KILN_MESSAGE_INSPECT || kind == KILN_MESSAGE_REHEARSE ||
           kind == KILN_MESSAGE_EXPORT;
}

/* Opening a file inspects it, and must run nothing of the user's. */
static kiln_caller *caller_for(server *self, kiln_message_kind kind)
{
    return kind == KILN_MESSAGE_INSPECT
               ? NULL
               : kiln_python_caller(&self->python,
                                    kind != KILN_MESSAGE_FOOTPRINTS && !only_plans(kind));
}

static void answer_experiment(server *self, const kiln_message *request)
{
    kiln_error error;
    g_autoptr(kiln_experiment) experiment = NULL;
    const bool records = request->kind == KILN_MESSAGE_RECORD;
    const size_t preface = records ? request->number : 0;
    g_auto(kiln_recording_order) recording = {0};
    g_autoptr(kiln_bundle) bundle =
        (records ? kiln_recording_order_read(&recording, request, &error)
                 : kiln_metering_reset(&error))
            ? kiln_bundle_unpack(request->data + preface, request->length - preface,
                                 kiln_supply_fetch, &self->pipes, &experiment, &error)
            : NULL;
    kiln_context *context =
        bundle ? context_for(self, kiln_experiment_text(experiment, KILN_KEY_DEVICE, NULL), &error)
               : NULL;
    if (!context) {
        kiln_pipes_send_failure(&self->pipes, &error);
        return;
    }
    const bool compares = request->kind == KILN_MESSAGE_CANDIDATE;
    const kiln_run_hooks hooks = {.options = {on_progress, self},
                                  .files = kiln_bundle_files(bundle),
                                  .approve = kiln_saves_approve,
                                  .planned = on_planned,
                                  .under_checker = self->checking || records,
                                  .recorder = records ? &recording.recorder : NULL,
                                  .footprints = request->kind != KILN_MESSAGE_FOOTPRINTS
                                                    ? KILN_FOOTPRINTS_NONE
                                                : request->number ? KILN_FOOTPRINTS_OF_REFERENCE
                                                                  : KILN_FOOTPRINTS_OF_KERNEL,
                                  .baseline = compares ? self->baseline : NULL,
                                  .caller = caller_for(self, request->kind)};
    if (compares && !self->baseline)
        refuse_candidate(self);
    else if (only_plans(request->kind))
        inspect(self, context, experiment, &hooks, request);
    else
        run(self, context, experiment, &hooks, request);
}

static void answer_seek(server *self, const kiln_message *request)
{
    report(self, KILN_STAGE_MEASURE, 0); /* so that a launch that hangs is timed out */
    kiln_error error;
    kiln_live_run *live = kiln_kept_runs_find(&self->runs, request->number, &error);
    size_t reached = 0;
    if (live && kiln_replay_seek(live, g_ascii_strtoull(request->data, NULL, 10), &reached, &error))
        kiln_pipes_send(&self->pipes, KILN_MESSAGE_DONE, reached, "", 0);
    else
        kiln_pipes_send_failure(&self->pipes, &error);
}

static void answer_fetch(server *self, const kiln_message *request)
{
    report(self, KILN_STAGE_FETCH, 0);
    kiln_error error;
    const kiln_live_run *live = kiln_kept_runs_find(&self->runs, request->number, &error);
    const bool reduces = request->kind == KILN_MESSAGE_REDUCE;
    g_autoptr(GBytes) reply = NULL;
    if (live)
        reply = (reduces ? kiln_digest_answer : kiln_table_answer)(live, request->data,
                                                                   request->length, &error);
    if (reply)
        kiln_pipes_send(&self->pipes, reduces ? KILN_MESSAGE_DIGEST : KILN_MESSAGE_TABLE, 0,
                        g_bytes_get_data(reply, NULL), g_bytes_get_size(reply));
    else
        kiln_pipes_send_failure(&self->pipes, &error);
}

static void answer_save(server *self, const kiln_message *request)
{
    report(self, KILN_STAGE_SAVE, 1);
    kiln_error error;
    const kiln_live_run *live = kiln_kept_runs_find(&self->runs, request->number, &error);
    kiln_array_file wanted;
    G_GNUC_UNUSED g_autoptr(GVariant) texts = /* which `wanted` points into */
        kiln_array_file_read_request(request->data, request->length, &wanted);
    g_autoptr(GString) legend = g_string_new(NULL);
    g_autoptr(GBytes) bytes = live ? kiln_save_answer(live, wanted, legend, &error) : NULL;
    if (!bytes) {
        kiln_pipes_send_failure(&self->pipes, &error);
        return;
    }
    kiln_pipes_send_file(&self->pipes, wanted.array, bytes);
    kiln_pipes_send(&self->pipes, KILN_MESSAGE_DONE, 0, legend->str, legend->len);
}

static void on_peak_progress(kiln_peak_part part, double fraction, void *user_data)
{
    static const kiln_stage stages[] = {KILN_STAGE_BUILD, KILN_STAGE_PEAK_MEMORY,
                                        KILN_STAGE_PEAK_ARITHMETIC, KILN_STAGE_PEAK_TRANSFERS,
                                        KILN_STAGE_PEAK_LATENCY};
    report(user_data, stages[part], fraction);
}

static void answer_peak(server *self, const kiln_message *request)
{
    kiln_kept_runs_trim(&self->runs);
    kiln_error error;
    g_autoptr(kiln_peak) peak = kiln_peak_new();
    kiln_context *context = context_for(self, request->data, &error);
    if (!context || !kiln_peak_measure(context, on_peak_progress, self, &peak->figures, &error)) {
        kiln_pipes_send_failure(&self->pipes, &error);
        return;
    }
    peak->status = KILN_VERIFIED;
    g_autofree char *json = kiln_json_to_text(kiln_record_to_json(kiln_peak_fields, peak), false);
    kiln_pipes_send(&self->pipes, KILN_MESSAGE_PEAK, 0, json, strlen(json));
}

static bool answer(server *self, const kiln_message *request)
{
    self->stage = KILN_STAGE_START;
    self->checking = request->kind == KILN_MESSAGE_CHECK;
    switch (request->kind) {
    case KILN_MESSAGE_LIST_DEVICES: kiln_devices_answer(&self->pipes, request); return true;
    case KILN_MESSAGE_RUN:
    case KILN_MESSAGE_CHECK:
    case KILN_MESSAGE_RECORD:
    case KILN_MESSAGE_BASELINE:
    case KILN_MESSAGE_FOOTPRINTS:
    case KILN_MESSAGE_CANDIDATE:
    case KILN_MESSAGE_REHEARSE:
    case KILN_MESSAGE_EXPORT:
    case KILN_MESSAGE_INSPECT: answer_experiment(self, request); return true;
    case KILN_MESSAGE_FETCH:
    case KILN_MESSAGE_REDUCE: answer_fetch(self, request); return true;
    case KILN_MESSAGE_SAVE: answer_save(self, request); return true;
    case KILN_MESSAGE_SEEK: answer_seek(self, request); return true;
    case KILN_MESSAGE_MEASURE_PEAK: answer_peak(self, request); return true;
    default: return false;
    }
}

/* Nothing is released at the end: the process is about to be ended, which is far quicker. */
void kiln_serve(int requests, int replies)
{
    server self = {{requests, replies, g_string_new(NULL)},
                   .contexts = g_hash_table_new(g_str_hash, g_str_equal)};
    kiln_python_init(&self.python, on_python, &self);
    self.python.lender = kiln_supply_python(&self.pipes);
    for (bool going = kiln_pipes_greet(&self.pipes); going;) {
        g_auto(kiln_message) request = {0};
        going = kiln_pipes_receive(&self.pipes, &request) && answer(&self, &request);
    }
}

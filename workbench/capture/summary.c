#include "workbench/capture/summary.h"

#include "base/bounds.h"
#include "base/error.h"
#include "base/host.h"
#include "workbench/json/record.h"
#include "workbench/result/json.h"

static const kiln_field kernel_fields[] = {
    {KILN_FIELD("name", TEXT, kiln_captured_kernel, name)},
    {KILN_FIELD("launches", SIZE, kiln_captured_kernel, launches)},
    {KILN_FIELD("total_ns", MEASURE, kiln_captured_kernel, total_ns)},
    {KILN_FIELD("median_ns", MEASURE, kiln_captured_kernel, median_ns)},
    {KILN_FIELD("share", MEASURE, kiln_captured_kernel, share)},
    KILN_LIST("experiments", TEXTS, kiln_captured_kernel, experiments, experiment_count, NULL),
    {KILN_FIELD("why_not", OPTIONAL_TEXT, kiln_captured_kernel, why_not)},
    {KILN_FIELD("varies", FLAG, kiln_captured_kernel, varies)},
    KILN_LIST("notes", TEXTS, kiln_captured_kernel, notes, note_count, NULL),
    {0},
};

static const kiln_field activity_fields[] = {
    {KILN_FIELD("kind", TEXT, kiln_captured_activity, kind)},
    {KILN_FIELD("count", SIZE, kiln_captured_activity, count)},
    {KILN_FIELD("bytes", SIZE, kiln_captured_activity, bytes)},
    {KILN_FIELD("total_ns", MEASURE, kiln_captured_activity, total_ns)},
    {0},
};

static const kiln_field failure_fields[] = {
    {KILN_FIELD("call", TEXT, kiln_failed_call, call)},
    {KILN_FIELD("kernel", OPTIONAL_TEXT, kiln_failed_call, kernel)},
    {KILN_FIELD("error", TEXT, kiln_failed_call, error)},
    {KILN_FIELD("explanation", TEXT, kiln_failed_call, explanation)},
    {KILN_FIELD("count", SIZE, kiln_failed_call, count)},
    {0},
};

static const kiln_field capture_fields[] = {
    {KILN_FIELD("command", OPTIONAL_TEXT, kiln_capture, command)},
    {KILN_FIELD("exit_status", SIZE, kiln_capture, exit_status)},
    {KILN_FIELD("signal", OPTIONAL_TEXT, kiln_capture, signal)},
    {KILN_FIELD("wall_ns", MEASURE, kiln_capture, wall_ns)},
    KILN_LIST("kernels", RECORDS, kiln_capture, kernels, kernel_count, kernel_fields),
    KILN_LIST("activities", RECORDS, kiln_capture, activities, activity_count, activity_fields),
    KILN_LIST("failures", RECORDS, kiln_capture, failures, failure_count, failure_fields),
    KILN_LIST("notes", TEXTS, kiln_capture, notes, note_count, NULL),
    {0},
};

void kiln_capture_free(kiln_capture *capture)
{
    if (capture)
        kiln_pool_clear(&capture->pool);
    g_free(capture);
}

void kiln_capture_note(kiln_capture *capture, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    g_autofree char *text = g_strdup_vprintf(format, args);
    va_end(args);
    const char *note = kiln_pool_string(&capture->pool, text);
    KILN_APPEND(&capture->pool, capture->notes, capture->note_count, note);
}

char *kiln_capture_to_json(const kiln_capture *capture)
{
    return kiln_json_document(kiln_record_to_json(capture_fields, capture));
}

static bool stays_inside(const kiln_capture *capture)
{
    for (size_t i = 0; i < capture->kernel_count; i++)
        for (size_t k = 0; k < capture->kernels[i].experiment_count; k++)
            if (*capture->kernels[i].experiments[k] == '/' ||
                strstr(capture->kernels[i].experiments[k], ".."))
                return false;
    return true;
}

kiln_capture *kiln_capture_load(const char *folder, kiln_error *error)
{
    g_autofree char *path = g_build_filename(folder, KILN_CAPTURE_FILE, NULL);
    char *text = kiln_file_read(path, KILN_MAX_EXPERIMENT_BYTES, &(size_t){0}, error);
    if (!text)
        return NULL;
    g_autoptr(JsonObject) object = kiln_json_from_text(text);
    kiln_pages_free(text);
    g_autoptr(kiln_capture) capture = g_new0(kiln_capture, 1);
    if (object)
        kiln_record_from_json(capture_fields, object, &capture->pool, capture);
    if (capture->command && stays_inside(capture))
        return g_steal_pointer(&capture);
    (void)kiln_refuse(error, "%s is not what “kiln capture” writes.", path);
    return NULL;
}

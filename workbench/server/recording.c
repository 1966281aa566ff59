#include "workbench/server/recording.h"

#include "base/error.h"
#include "workbench/inside/json.h"
#include "workbench/profile/profiler.h"
#include "workbench/recorder/loader.h"
#include "workbench/trace/tracer.h"

static bool record(const kiln_recorder *recorder, kiln_execution *execution, kiln_result *result,
                   kiln_error *error)
{
    const kiln_recording_order *self = (const kiln_recording_order *)recorder;
    return self->traces ? kiln_tracer_run(execution, self->listen, &self->wanted, result, error)
                        : kiln_profiler_run(execution, self->listen, result, error);
}

bool kiln_recording_order_read(kiln_recording_order *self, const kiln_message *request,
                               kiln_error *error)
{
    if (request->number > request->length)
        return kiln_refuse(error, "The request is damaged.");
    *self =
        (kiln_recording_order){{record}, kiln_recorder_load(error), .traces = request->number > 0};
    g_autofree char *preface = g_strndup(request->data, request->number);
    g_autoptr(JsonObject) wanted = kiln_json_from_text(preface);
    kiln_record_from_json(kiln_trace_request_fields, wanted, &self->pool, &self->wanted);
    return self->listen != NULL;
}

void kiln_recording_order_clear(kiln_recording_order *self)
{
    kiln_pool_clear(&self->pool);
}

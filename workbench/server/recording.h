/* A profile or a trace, as a worker's run makes it. */
#pragma once

#include "run/run.h"
#include "workbench/inside/trace.h"
#include "workbench/protocol/message.h"
#include "workbench/recorder/listener.h"

typedef struct {
    kiln_recorder recorder;
    kiln_listen_fn *listen;
    bool traces;
    kiln_trace_request wanted;
    kiln_pool pool;
} kiln_recording_order;

/* For a KILN_MESSAGE_RECORD, before its device is opened. */
bool kiln_recording_order_read(kiln_recording_order *self, const kiln_message *request,
                               kiln_error *error);
void kiln_recording_order_clear(kiln_recording_order *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(kiln_recording_order, kiln_recording_order_clear)

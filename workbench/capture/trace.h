/* The timeline in the Trace Event format, which Chrome and Perfetto open. */
#pragma once

#include "workbench/capture/summary.h"

bool kiln_capture_save_trace(const kiln_capture *capture, const char *path, kiln_error *error);

/* "Queue 1", or "Host" for builds and for data that came with a new buffer. */
kiln_label kiln_span_lane_name(const kiln_captured_span *span);

/* A trace at one of its steps: local memory beside the step in words, over the controls.
 *
 * Signal: "changed", when the step or the work-item does. */
#pragma once

#include "gui/inside/trail.h"
#include "gui/model/document.h"

#include <adwaita.h>

#define KILN_TYPE_TRACE_VIEW (kiln_trace_view_get_type())
G_DECLARE_FINAL_TYPE(KilnTraceView, kiln_trace_view, KILN, TRACE_VIEW, AdwBin)

/* It must be out of sight while the trail is empty. */
void kiln_trace_view_attach(KilnTraceView *self, KilnDocument *document, KilnTrail *trail);

/* To the next time that the line runs, if it ever does. */
void kiln_trace_view_choose_line(KilnTraceView *self, const char *file, size_t line);
/* So that the keys step. */
void kiln_trace_view_focus(KilnTraceView *self);

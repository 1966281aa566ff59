/* One step in words: its line, the memory that it touched, and the variables after it; and who
 * wrote the element that is being traced.
 *
 * Signals: "access-chosen", with a kiln_traced_access; "writer-chosen", with a kiln_writer. */
#pragma once

#include "workbench/inside/trace.h"

#include <adwaita.h>

#define KILN_TYPE_STEP_DETAILS (kiln_step_details_get_type())
G_DECLARE_FINAL_TYPE(KilnStepDetails, kiln_step_details, KILN, STEP_DETAILS, AdwBin)

/* What each is given must last until it is called again. Lines outside `file` name their own. */
void kiln_step_details_show(KilnStepDetails *self, const kiln_result *result, size_t step,
                            const char *file);
void kiln_step_details_show_writers(KilnStepDetails *self, const kiln_trace *trace);

/* Whether it has the page to itself, and sets its parts side by side. */
void kiln_step_details_set_wide(KilnStepDetails *self, bool is_wide);

/* Moves through a trace's steps.
 *
 * Signal: "stepped". */
#pragma once

#include "workbench/inside/trace.h"

#include <adwaita.h>

#define KILN_TYPE_STEP_BAR (kiln_step_bar_get_type())
G_DECLARE_FINAL_TYPE(KilnStepBar, kiln_step_bar, KILN, STEP_BAR, AdwBin)

/* The arrows, Page Up, Page Down, Home and End then step, while the focus is inside `owner`. */
void kiln_step_bar_take_keys(KilnStepBar *self, GtkWidget *owner);

/* `trace` has steps, and must last until the next call. `goal` is 1 + the step that the Write
 * button goes to, or 0. It gives no signal. */
void kiln_step_bar_show(KilnStepBar *self, const kiln_trace *trace, size_t step, size_t goal);
size_t kiln_step_bar_get_step(KilnStepBar *self);
void kiln_step_bar_go_to(KilnStepBar *self, size_t step);
void kiln_step_bar_focus(KilnStepBar *self);

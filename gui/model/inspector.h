/* Takes a profile or a trace in the background, in a worker that it keeps for the next one. A new
 * request replaces the last, and one that gives way to a timed job begins again afterwards.
 *
 * Signals: "changed", whenever a getter may differ; and before that "recorded", for a new outcome.
 */
#pragma once

#include "gui/model/outcome.h"
#include "workbench/check/lead.h"

#define KILN_TYPE_INSPECTOR (kiln_inspector_get_type())
G_DECLARE_FINAL_TYPE(KilnInspector, kiln_inspector, KILN, INSPECTOR, GObject)

KilnInspector *kiln_inspector_new(void);

/* Asking for the one that is under way changes nothing. */
void kiln_inspector_profile(KilnInspector *self, const kiln_experiment *experiment);

/* Takes `lead`. `asked` is what the form held, which the outcome will belong to. */
void kiln_inspector_trace(KilnInspector *self, const kiln_experiment *asked, kiln_lead *lead);
/* The same, to wherever `failure` leads. That is what came of `failed`. If it is NULL or leads
 * nowhere, the first work-item is traced. */
void kiln_inspector_trace_failure(KilnInspector *self, const kiln_experiment *asked,
                                  const kiln_experiment *failed, const kiln_result *failure);
/* Another work-item of the outcome's launch. */
void kiln_inspector_trace_other(KilnInspector *self, const kiln_work_item *who);

/* The latest that was finished, even a failure; or NULL. */
KilnOutcome *kiln_inspector_get_outcome(KilnInspector *self);
bool kiln_inspector_is_busy(KilnInspector *self);

void kiln_inspector_stop(KilnInspector *self);
/* Stops, and puts `outcome`, which may be NULL, in place of its own. */
void kiln_inspector_reset(KilnInspector *self, KilnOutcome *outcome);

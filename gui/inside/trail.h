/* The way that the user has come from the first trace: which work-items, and at which steps.
 *
 * Signals: "moved", when there is another visit to show; "refused", with the KilnOutcome that says
 * why a further work-item has no trace. */
#pragma once

#include "gui/model/inspector.h"

#define KILN_TYPE_TRAIL (kiln_trail_get_type())
G_DECLARE_FINAL_TYPE(KilnTrail, kiln_trail, KILN, TRAIL, GObject)

typedef struct {
    KilnOutcome *outcome; /* its trace has steps */
    size_t step;
    size_t goal; /* 1 + the write that it was opened for; or 0 */
} KilnVisit;

KilnTrail *kiln_trail_new(void);
KilnInspector *kiln_trail_get_inspector(KilnTrail *self);

/* Forgets the way so far. The inspector's next trace starts a new one, which `reason` explains.
 * `finding` is the fault to open on, or NULL. */
void kiln_trail_begin(KilnTrail *self, const char *reason, const kiln_diagnostic *finding);
const char *kiln_trail_get_reason(KilnTrail *self);
/* After that: what the run left in a component of the element that is being traced. */
void kiln_trail_expect(KilnTrail *self, size_t component, const char *value);
/* NULL unless the first trace wrote something else there. */
char *kiln_trail_dup_disagreement(KilnTrail *self);

/* Both are NULL until there is a trace. The last is the one in view, whose step the viewer sets. */
const KilnVisit *kiln_trail_get_first(KilnTrail *self);
KilnVisit *kiln_trail_get_last(KilnTrail *self);

/* To a write that the trace in view, or the first one, tells of. `read` may be NULL. */
void kiln_trail_follow(KilnTrail *self, const kiln_writer *writer, const kiln_traced_access *read);
/* To another work-item, at the same barrier and line if it gets there. */
void kiln_trail_switch(KilnTrail *self, const kiln_work_item *who);
bool kiln_trail_can_go_back(KilnTrail *self);
void kiln_trail_go_back(KilnTrail *self);

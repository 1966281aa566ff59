/* A result that widgets and list models can share. It never changes. */
#pragma once

#include "workbench/client.h"

#define KILN_TYPE_OUTCOME (kiln_outcome_get_type())
G_DECLARE_FINAL_TYPE(KilnOutcome, kiln_outcome, KILN, OUTCOME, GObject)

/* Takes `result`. `number` is its place in the history, from 1, or 0 when it has none. */
KilnOutcome *kiln_outcome_new(kiln_result *result, guint number, kiln_ticket ticket);

const kiln_result *kiln_outcome_get_result(KilnOutcome *self);
guint kiln_outcome_get_number(KilnOutcome *self);
kiln_ticket kiln_outcome_get_ticket(KilnOutcome *self);

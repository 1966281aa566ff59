/* A result that widgets and list models can share. It never changes. */
#pragma once

#include "workbench/client/client.h"

#define KILN_TYPE_OUTCOME (kiln_outcome_get_type())
G_DECLARE_FINAL_TYPE(KilnOutcome, kiln_outcome, KILN, OUTCOME, GObject)

/* Where a run came from. */
typedef struct {
    guint number; /* its place in the history, from 1, or 0 when it has none */
    guint batch;  /* shared by the runs that one command started */
    kiln_ticket ticket;
    kiln_experiment *experiment; /* for one device and variant; NULL when none was sent */
    bool is_check;
} KilnOrigin;

/* Takes `result` and the origin's experiment and snapshot. */
KilnOutcome *kiln_outcome_new(kiln_result *result, KilnOrigin origin);

const kiln_result *kiln_outcome_get_result(KilnOutcome *self);
guint kiln_outcome_get_number(KilnOutcome *self);
kiln_ticket kiln_outcome_get_ticket(KilnOutcome *self);
guint kiln_outcome_get_batch(KilnOutcome *self);
bool kiln_outcome_is_check(KilnOutcome *self);
const kiln_experiment *kiln_outcome_get_experiment(KilnOutcome *self);

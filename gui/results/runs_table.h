/* The history of runs, sortable by any column.
 *
 * Signals: "picked", with the KilnOutcome that the user adds to the selection; and "reselected",
 * after any change to that. */
#pragma once

#include "gui/model/outcome.h"

#include <adwaita.h>

#define KILN_TYPE_RUNS_TABLE (kiln_runs_table_get_type())
G_DECLARE_FINAL_TYPE(KilnRunsTable, kiln_runs_table, KILN, RUNS_TABLE, AdwBin)

void kiln_runs_table_attach(KilnRunsTable *self, GListModel *history);

/* Selects nothing for an outcome that is not in the history. */
void kiln_runs_table_select(KilnRunsTable *self, KilnOutcome *outcome);

/* Selects the newest `count` runs. */
void kiln_runs_table_select_latest(KilnRunsTable *self, guint count);

/* Of KilnOutcome, the oldest first. */
GPtrArray *kiln_runs_table_dup_selected(KilnRunsTable *self);

/* With tabs, in the order shown. */
char *kiln_runs_table_dup_text(KilnRunsTable *self);

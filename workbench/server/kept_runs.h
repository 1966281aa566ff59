/* Earlier runs whose arrays stay in the worker, for the Output table, the plots and saving. */
#pragma once

#include "run/live.h"

#include <glib.h>

typedef struct {
    GQueue newest_first;
} kiln_kept_runs;

/* Takes over `live`. */
void kiln_kept_runs_add(kiln_kept_runs *runs, size_t ticket, kiln_live_run *live);
/* Makes room for new work by forgetting the oldest. */
void kiln_kept_runs_trim(kiln_kept_runs *runs);
kiln_live_run *kiln_kept_runs_find(const kiln_kept_runs *runs, size_t ticket, kiln_error *error);

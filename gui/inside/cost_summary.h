/* A profile in words: its findings with their remedies, its totals, and the model behind them.
 *
 * Signal: "finding-chosen", with a kiln_cost_finding. */
#pragma once

#include "gui/model/outcome.h"

#include <adwaita.h>

#define KILN_TYPE_COST_SUMMARY (kiln_cost_summary_get_type())
G_DECLARE_FINAL_TYPE(KilnCostSummary, kiln_cost_summary, KILN, COST_SUMMARY, AdwBin)

/* `profile` has costs. */
void kiln_cost_summary_show(KilnCostSummary *self, KilnOutcome *profile);

/* How a run ended, in a line and a few details; or how far the current one has come. */
#pragma once

#include "gui/model/runner.h"

#include <adwaita.h>

#define KILN_TYPE_VERDICT_BAR (kiln_verdict_bar_get_type())
G_DECLARE_FINAL_TYPE(KilnVerdictBar, kiln_verdict_bar, KILN, VERDICT_BAR, AdwBin)

/* Names the run, and offers Check where that may find the cause of a failure. */
void kiln_verdict_bar_show_run(KilnVerdictBar *self, KilnOutcome *run);
void kiln_verdict_bar_withdraw_check(KilnVerdictBar *self);
void kiln_verdict_bar_show_check(KilnVerdictBar *self, const kiln_result *check);
void kiln_verdict_bar_show_peak(KilnVerdictBar *self, const kiln_peak *peak);
void kiln_verdict_bar_show_progress(KilnVerdictBar *self, const KilnProgress *progress);

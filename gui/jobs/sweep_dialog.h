/* Runs the document over many sizes, and plots the times as they come. */
#pragma once

#include "gui/jobs/job_dialog.h"

#define KILN_TYPE_SWEEP_DIALOG (kiln_sweep_dialog_get_type())
G_DECLARE_FINAL_TYPE(KilnSweepDialog, kiln_sweep_dialog, KILN, SWEEP_DIALOG, KilnJobDialog)

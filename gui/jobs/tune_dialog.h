/* Tunes the document's experiment, and applies the chosen candidate to it. */
#pragma once

#include "gui/jobs/job_dialog.h"

#define KILN_TYPE_TUNE_DIALOG (kiln_tune_dialog_get_type())
G_DECLARE_FINAL_TYPE(KilnTuneDialog, kiln_tune_dialog, KILN, TUNE_DIALOG, KilnJobDialog)

/* Tunes a document's experiment, and applies the chosen candidate to it. */
#pragma once

#include "gui/model/document.h"

#include <adwaita.h>

#define KILN_TYPE_TUNE_DIALOG (kiln_tune_dialog_get_type())
G_DECLARE_FINAL_TYPE(KilnTuneDialog, kiln_tune_dialog, KILN, TUNE_DIALOG, GtkWindow)

/* It is modal, and starts with the parameters and the budget that `parent` last used. */
void kiln_tune_dialog_present(GtkWindow *parent, KilnDocument *document);

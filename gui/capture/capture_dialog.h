/* Asks for a program and captures it. Closing only hides it, so it keeps what was typed.
 *
 * Signal: "captured", with the new capture's folder. */
#pragma once

#include <adwaita.h>

#define KILN_TYPE_CAPTURE_DIALOG (kiln_capture_dialog_get_type())
G_DECLARE_FINAL_TYPE(KilnCaptureDialog, kiln_capture_dialog, KILN, CAPTURE_DIALOG, GtkWindow)

/* Not yet shown. It goes with its parent, and so does a program that it is running. */
GtkWindow *kiln_capture_dialog_new(GtkWindow *parent);

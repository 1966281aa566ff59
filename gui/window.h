/* The main window. It makes the document, the builder and the runner, and hands them to its parts,
 * which then follow their signals. */
#pragma once

#include <adwaita.h>

#define KILN_TYPE_WINDOW (kiln_window_get_type())
G_DECLARE_FINAL_TYPE(KilnWindow, kiln_window, KILN, WINDOW, AdwApplicationWindow)

/* It opens on an abandoned draft, else on what was open last, else on a sample. */
KilnWindow *kiln_window_new(GtkApplication *application);

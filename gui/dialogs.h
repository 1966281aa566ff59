/* The window's questions and complaints. None of them blocks. */
#pragma once

#include <adwaita.h>

/* Not yet shown. It starts beside `near` unless that is NULL.
 * `name` is the suggestion to save under, or NULL to open a file. */
GtkFileChooserNative *kiln_file_dialog_new(GtkWindow *window, const char *title, const char *near,
                                           const char *name);

/* Offers these files, or else all. `endings` have no dot, and end with NULL. */
void kiln_file_dialog_filter(GtkFileChooserNative *dialog, const char *name,
                             const char *const *endings);

/* Not yet shown. */
GtkFileChooserNative *kiln_folder_dialog_new(GtkWindow *window, const char *title);

/* Shown. Its responses are "save", "discard" and "cancel". */
AdwMessageDialog *kiln_ask_to_save(GtkWindow *window, const char *name);

/* Takes over a dialog that has responded. NULL when it was cancelled. */
char *kiln_file_dialog_finish(GtkFileChooserNative *dialog, int response);

void kiln_complain(GtkWindow *window, const char *heading, const char *message);

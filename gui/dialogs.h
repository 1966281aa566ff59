/* The window's questions and complaints. None of them blocks. */
#pragma once

#include <adwaita.h>
#include <stdbool.h>

typedef struct {
    const char *title;
    GtkFileChooserAction action;
    const char *filter;     /* what to call the files on offer; NULL to offer all */
    const char *endings[8]; /* theirs, without the dot */
} KilnFileQuestion;

/* `path` is NULL when none was chosen. */
typedef void (*KilnPathHandler)(void *owner, const char *path);

/* It starts beside `near` and suggests `name`; either may be NULL. `owner` is a GObject, which has
 * one such dialog at a time: false while its last is still open. */
bool kiln_ask_for_path(GtkWindow *window, const KilnFileQuestion *question, const char *near,
                       const char *name, KilnPathHandler handler, void *owner);

/* Shown. Its responses are "save", "discard" and "cancel". */
AdwMessageDialog *kiln_ask_to_save(GtkWindow *window, const char *name);

/* Shown, about the `settings` that the source file `name` cannot hold. Its responses are "save",
 * "cancel" and, if they are `about_to_go`, "discard". */
AdwMessageDialog *kiln_ask_to_keep_settings(GtkWindow *window, const char *name,
                                            const char *settings, bool about_to_go);

/* Shown. Its responses are "write" and "cancel". */
AdwMessageDialog *kiln_ask_to_write(GtkWindow *window, const char *message);

void kiln_complain(GtkWindow *window, const char *heading, const char *message);

/* Short notices that need no answer. */
#pragma once

#include <adwaita.h>

/* From then on, the notices of `window` appear on `overlay`, which lies inside it. */
void kiln_toasts_install(GtkWindow *window, AdwToastOverlay *overlay);

/* In the window of `widget`. It replaces the last one; in a queue, an answer would come seconds
 * after its question. */
void kiln_notify(void *widget, const char *text);

/* Puts `text` on the clipboard, and gives `notice`. */
void kiln_copy_text(void *widget, const char *text, const char *notice);

/* The open capture, beside the editor. It adds the window's actions "capture", "show-capture",
 * "close-capture", "open-launch" and "open-capture-report".
 *
 * Signal: "opened" when a capture is opened or closed. */
#pragma once

#include "gui/model/document.h"

#include <adwaita.h>

#define KILN_TYPE_CAPTURE_PAGE (kiln_capture_page_get_type())
G_DECLARE_FINAL_TYPE(KilnCapturePage, kiln_capture_page, KILN, CAPTURE_PAGE, AdwBin)

/* Once it is in the window. */
void kiln_capture_page_attach(KilnCapturePage *self, KilnDocument *document);

/* NULL when none is open. */
const char *kiln_capture_page_get_folder(KilnCapturePage *self);
/* Whether the document is one of the capture's experiments. */
bool kiln_capture_page_owns_document(KilnCapturePage *self);
void kiln_capture_page_close(KilnCapturePage *self);

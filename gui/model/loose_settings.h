/* The settings of a document whose only file is its source, which cannot hold them. The choices of
 * the moment (the device, the kernel, the size and Output's step) do not count. */
#pragma once

#include "gui/model/document.h"

bool kiln_document_has_loose_settings(KilnDocument *self);
/* Those, or edits that are not saved. */
bool kiln_document_has_unsaved_work(KilnDocument *self);

/* "its reference and 2 other settings (arg.x, local)". It must have some. */
char *kiln_document_describe_loose_settings(KilnDocument *self);

/* For a document that is closing, so that they do not come back with the next start. */
void kiln_document_drop_loose_settings(KilnDocument *self);

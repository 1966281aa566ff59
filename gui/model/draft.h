/* Keeps a copy of a document's unsaved work on disk, for the start after Kiln is killed. The copy
 * is deleted when this object is, since by then the user has saved or discarded the work. */
#pragma once

#include "gui/model/document.h"

#define KILN_TYPE_DRAFT (kiln_draft_get_type())
G_DECLARE_FINAL_TYPE(KilnDraft, kiln_draft, KILN, DRAFT, GObject)

KilnDraft *kiln_draft_new(KilnDocument *document);

/* Loads what a killed Kiln left behind. False when there is nothing. */
bool kiln_draft_restore(KilnDraft *self);

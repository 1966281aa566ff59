/* The button beside a field's entry, which fills it with a file or with one of the usual values. */
#pragma once

#include "gui/form/layout.h"
#include "gui/model/document.h"

#define KILN_TYPE_PICKER (kiln_picker_get_type())
G_DECLARE_FINAL_TYPE(KilnPicker, kiln_picker, KILN, PICKER, GObject)

/* The entry's parent is a box, which gets the button. */
KilnPicker *kiln_picker_new(GtkEntry *entry, KilnDocument *document);

void kiln_picker_update(KilnPicker *self, const KilnFieldSpec *spec);

/* False for a dropped file that is not meant for this field. */
bool kiln_picker_take_file(KilnPicker *self, const char *path);

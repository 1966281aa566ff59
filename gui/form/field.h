/* One setting of the form. Under its entry it says why a value is bad, or why Kiln guessed one. */
#pragma once

#include "gui/form/layout.h"
#include "gui/model/document.h"

#include <adwaita.h>

#define KILN_TYPE_FIELD (kiln_field_get_type())
G_DECLARE_FINAL_TYPE(KilnField, kiln_field, KILN, FIELD, AdwBin)

/* The widget's name is its address. */
KilnField *kiln_field_new(KilnDocument *document, const char *address);

/* Takes the document's value in place of what was typed. */
void kiln_field_reload(KilnField *self);

/* `build` is the document's latest, or NULL; its complaints count only if it `is_current`. */
void kiln_field_update(KilnField *self, const KilnFieldSpec *spec, const kiln_result *build,
                       bool is_current);

bool kiln_field_is_empty(KilnField *self);
bool kiln_field_is_flagged(KilnField *self);

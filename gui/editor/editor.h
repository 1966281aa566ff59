/* The kernel's source, with the latest build's word on it. */
#pragma once

#include "gui/model/builder.h"

#include <adwaita.h>

#define KILN_TYPE_EDITOR (kiln_editor_get_type())
G_DECLARE_FINAL_TYPE(KilnEditor, kiln_editor, KILN, EDITOR, AdwBin)

void kiln_editor_attach(KilnEditor *self, KilnDocument *document, KilnBuilder *builder);

/* Marks a result's diagnostics until the next build. */
void kiln_editor_mark(KilnEditor *self, const kiln_result *result);

/* Both from 1. */
void kiln_editor_go_to(KilnEditor *self, size_t line, size_t column);
void kiln_editor_find(KilnEditor *self);

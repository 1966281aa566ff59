/* Builds the document whenever it changes, in a worker of its own, so that typing neither waits
 * for a run nor disturbs one. It launches nothing.
 *
 * Signal: "built", also when what it knew is forgotten because the document was replaced. */
#pragma once

#include "gui/model/document.h"

#define KILN_TYPE_BUILDER (kiln_builder_get_type())
G_DECLARE_FINAL_TYPE(KilnBuilder, kiln_builder, KILN, BUILDER, GObject)

KilnBuilder *kiln_builder_new(KilnDocument *document);

/* The latest build. NULL before a document's first. Valid until the next "built". */
const kiln_result *kiln_builder_get_result(KilnBuilder *self);

/* The latest build that found kernels, so that the form stays while a line is half typed. */
const kiln_result *kiln_builder_get_signature(KilnBuilder *self);

/* Whether the latest build is of the document as it now is. */
bool kiln_builder_is_current(KilnBuilder *self);

/* The driver's code is slow to get, so builds carry it only while it is wanted. */
void kiln_builder_want_driver_code(KilnBuilder *self, bool wanted);

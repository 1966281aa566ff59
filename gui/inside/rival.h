/* The Compare button: it chooses a second profile, to stand beside the first. That is of the text
 * as it now is, to keep through an edit; of another variant or kernel; or of an earlier run. */
#pragma once

#include "gui/model/builder.h"
#include "gui/model/inspector.h"
#include "gui/model/runner.h"

#include <adwaita.h>

#define KILN_TYPE_RIVAL (kiln_rival_get_type())
G_DECLARE_FINAL_TYPE(KilnRival, kiln_rival, KILN, RIVAL, AdwBin)

void kiln_rival_attach(KilnRival *self, KilnDocument *document, KilnBuilder *builder,
                       KilnRunner *runner, KilnInspector *first);

/* Of the second profile. It is idle and has no outcome while none is wanted. */
KilnInspector *kiln_rival_get_inspector(KilnRival *self);
void kiln_rival_dismiss(KilnRival *self);
/* What to call that one. */
const char *kiln_rival_get_name(KilnRival *self);

/* A profile's variant, or else its kernel. */
const char *kiln_profile_get_name(KilnOutcome *profile);

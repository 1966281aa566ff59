/* What Inside says while it has no profile or trace to show. */
#pragma once

#include "gui/model/inspector.h"

#include <adwaita.h>

#define KILN_TYPE_NOTICE (kiln_notice_get_type())
G_DECLARE_FINAL_TYPE(KilnNotice, kiln_notice, KILN, NOTICE, AdwBin)

/* What to install, that the inspector is at work, why it failed, or else how to begin. */
void kiln_notice_show(KilnNotice *self, KilnInspector *inspector, KilnOutcomeKind kind);

/* The buttons beside a verdict. Each acts on the editor and the form, so an earlier run has none.
 */
#pragma once

#include "gui/model/stresser.h"

#include <adwaita.h>

#define KILN_TYPE_NEXT_STEPS (kiln_next_steps_get_type())
G_DECLARE_FINAL_TYPE(KilnNextSteps, kiln_next_steps, KILN, NEXT_STEPS, AdwBin)

void kiln_next_steps_attach(KilnNextSteps *self, KilnDocument *document, KilnStresser *stresser);
/* `outcome` is of the document as it now is, or NULL. */
void kiln_next_steps_offer(KilnNextSteps *self, KilnOutcome *outcome);

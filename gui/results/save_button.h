/* Saves an array of a run: as data, or as a picture with a pixel for each element.
 *
 * Property: "label", in place of its icon. Signal: "opened", when its menu is. */
#pragma once

#include "gui/model/runner.h"

#include <adwaita.h>

#define KILN_TYPE_SAVE_BUTTON (kiln_save_button_get_type())
G_DECLARE_FINAL_TYPE(KilnSaveButton, kiln_save_button, KILN, SAVE_BUTTON, AdwBin)

void kiln_save_button_attach(KilnSaveButton *self, KilnRunner *runner);

/* `ticket` is the run's, or its copy's. Only the array and the moment of `wanted` count. */
void kiln_save_button_offer(KilnSaveButton *self, KilnOutcome *outcome, kiln_ticket ticket,
                            kiln_array_file wanted);
void kiln_save_button_withdraw(KilnSaveButton *self);

/* The picture of one profile: which access it is of, and which of that access's requests.
 *
 * Signal: "chosen", when the access changes. */
#pragma once

#include "gui/model/outcome.h"
#include "workbench/inside/costs.h"

#include <adwaita.h>

#define KILN_TYPE_REQUEST_PANEL (kiln_request_panel_get_type())
G_DECLARE_FINAL_TYPE(KilnRequestPanel, kiln_request_panel, KILN, REQUEST_PANEL, AdwBin)

/* `profile` has costs. It opens on the access that matters most, or on the one that the user chose
 * in the last profile of this kernel. */
void kiln_request_panel_show(KilnRequestPanel *self, KilnOutcome *profile);
/* In place of a profile. */
void kiln_request_panel_say(KilnRequestPanel *self, const char *message);
/* For one of two: it is named by `tag`, and has a finding under it. NULL for one alone. */
void kiln_request_panel_set_tag(KilnRequestPanel *self, const char *tag);
/* After its own controls. */
void kiln_request_panel_add_control(KilnRequestPanel *self, GtkWidget *control);

/* NULL when there is none. */
const kiln_access_cost *kiln_request_panel_get_access(KilnRequestPanel *self);
/* The costliest access on that line, to `array` unless that is NULL. False if there is none. */
bool kiln_request_panel_choose_line(KilnRequestPanel *self, const char *file, size_t line,
                                    const char *array);
/* The costliest that does the same to an array of the same name, if there is one. */
void kiln_request_panel_choose_like(KilnRequestPanel *self, const kiln_access_cost *other);

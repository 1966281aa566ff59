/* A labelled drop-down list.
 *
 * Property: "label". Signal: "chosen", with the position, when the user picks another item. */
#pragma once

#include <adwaita.h>

#define KILN_TYPE_CHOICE (kiln_choice_get_type())
G_DECLARE_FINAL_TYPE(KilnChoice, kiln_choice, KILN, CHOICE, AdwBin)

/* `items` holds strings. */
void kiln_choice_fill(KilnChoice *self, const GPtrArray *items, guint selected);

const char *kiln_choice_get_item(KilnChoice *self, guint position);

void kiln_choice_add_beside_label(KilnChoice *self, GtkWidget *widget);

/* The platform and the device to run on, and that device's details. */
#pragma once

#include "gui/model/document.h"

#include <adwaita.h>

#define KILN_TYPE_DEVICE_CHOOSER (kiln_device_chooser_get_type())
G_DECLARE_FINAL_TYPE(KilnDeviceChooser, kiln_device_chooser, KILN, DEVICE_CHOOSER, AdwBin)

/* Chooses the device that was used last, else the best one. `devices` outlives the chooser. */
void kiln_device_chooser_attach(KilnDeviceChooser *self, KilnDocument *document,
                                const kiln_device_list *devices, const char *left_out);

/* A device's limits beside its remembered peak, with a button to measure that. */
#pragma once

#include <adwaita.h>
#include <kiln/device.h>

#define KILN_TYPE_DEVICE_DETAILS (kiln_device_details_get_type())
G_DECLARE_FINAL_TYPE(KilnDeviceDetails, kiln_device_details, KILN, DEVICE_DETAILS, AdwBin)

void kiln_device_details_show(KilnDeviceDetails *self, const kiln_device_list *list,
                              const kiln_device *device);

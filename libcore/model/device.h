/* Facts about devices that need no driver. */
#pragma once

#include <kiln/device.h>

/* "cpu", "gpu", "accelerator" or "simulator". */
const char *kiln_device_type_name(kiln_device_type type);

/* Facts about devices that need no driver. */
#pragma once

#include "base/pool.h"

#include <kiln/device.h>

/* "cpu", "gpu", "accelerator" or "simulator". */
const char *kiln_device_type_name(kiln_device_type type);

/* Its texts live in `pool`. */
kiln_device kiln_device_copy(const kiln_device *device, kiln_pool *pool);

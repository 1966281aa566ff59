#pragma once

#include <kiln/device.h>

/* `device` is one of the list's, which came from kiln_device_list_new(). */
struct _cl_device_id *kiln_device_list_handle(const kiln_device_list *list,
                                              const kiln_device *device);

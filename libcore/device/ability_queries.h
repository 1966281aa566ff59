/* Asking a driver what its compiler offers. */
#pragma once

#include "model/abilities.h"

struct _cl_device_id;

kiln_abilities kiln_abilities_query(kiln_pool *pool, struct _cl_device_id *handle,
                                    const kiln_device *device);

/* Trying each driver alone, in a worker of its own. */
#pragma once

#include "base/pool.h"
#include "workbench/drivers/vendors.h"
#include "workbench/session/session.h"

typedef enum {
    KILN_DRIVER_ANSWERED, /* perhaps with no platform or no device */
    KILN_DRIVER_UNNAMED,  /* its vendor file gives no library */
    KILN_DRIVER_UNLOADABLE,
    KILN_DRIVER_CRASHED,
    KILN_DRIVER_HUNG,
} kiln_driver_state;

typedef struct {
    const kiln_vendor *vendor;
    kiln_driver_state state;
    const char *fault; /* in sentences; NULL when it answered */
    kiln_device_list devices;
    kiln_pool pool;
} kiln_probe;

/* A kiln_probe for each vendor, or NULL when cancelled. `vendors` must outlive them. */
GArray *kiln_probe_drivers(const kiln_vendors *vendors, char **environment,
                           GCancellable *cancellable);

/* How long a driver may take to list its devices: KILN_DRIVER_TIMEOUT, or the default. */
double kiln_probe_seconds(char **environment);

/* NULL when `devices` was filled, in `pool`; else what went wrong. With a `library` other than "",
 * failing to load it counts as that. */
kiln_result *kiln_probe_ask(kiln_session *session, const char *library, double seconds,
                            GCancellable *cancellable, kiln_pool *pool, kiln_device_list *devices);

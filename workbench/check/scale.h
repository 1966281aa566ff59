/* Shrinking an experiment until a simulator can run it, without changing what could go wrong. */
#pragma once

#include "workbench/client/client.h"

/* Oclgrind takes about 48 bytes of memory for each byte of a buffer. */
#define KILN_MOST_CHECKED_BYTES ((size_t)32 << 20)

typedef struct {
    kiln_experiment *experiment;
    size_t work_items; /* more than was asked for where the range does not follow the size */
    char *note;        /* what was changed, or NULL */
} kiln_scaled;

void kiln_scaled_clear(kiln_scaled *scaled);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(kiln_scaled, kiln_scaled_clear)

/* Fills `scaled` and returns NULL; or returns the result that stands in the way, such as a failed
 * build. */
kiln_result *kiln_scale_for_checker(kiln_client *client, const kiln_experiment *asked,
                                    size_t most_work_items, const kiln_watch *watch,
                                    kiln_scaled *scaled);

/* What a device can do at best, measured in a few seconds with kernels/peak.cl. */
#pragma once

#include "peak/figures.h"

#include <kiln/context.h>

/* Fails as KILN_WRONG when a kernel or a transfer leaves anything but the predicted result.
 * `progress` may be NULL. */
bool kiln_peak_measure(kiln_context *context, kiln_peak_progress_fn progress, void *user_data,
                       kiln_peak_figures *figures, kiln_error *error);

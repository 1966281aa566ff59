/* Choosing among a recording's shots, and saving those as experiments. */
#pragma once

#include "workbench/capture/recording.h"
#include "workbench/capture/summary.h"
#include "workbench/client/client.h"

/* Gives each of the capture's kernels its experiments, or the reason that it has none. It blocks.
 */
void kiln_capture_save_launches(kiln_capture *capture, const kiln_recording *recording,
                                kiln_client *client, const kiln_watch *watch);

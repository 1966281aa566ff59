/* A capture's last step: all its files, of which the report is one. */
#pragma once

#include "workbench/capture/recording.h"
#include "workbench/capture/summary.h"
#include "workbench/client/client.h"

/* For a recording whose program has ended. It blocks, and is never NULL: what could not be written
 * is among the notes. */
kiln_capture *kiln_capture_finish(const kiln_recording *recording, kiln_client *client,
                                  const kiln_watch *watch);

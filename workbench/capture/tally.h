/* From the ledger to a capture's figures, before anything is saved. */
#pragma once

#include "workbench/capture/recording.h"
#include "workbench/capture/summary.h"

kiln_capture *kiln_capture_tally(const kiln_recording *recording);

/* Whether a kernel reads an array that was taken for a pure output. */
#pragma once

#include "judge/finding.h"

/* Sets `reads_junk`, by one more run where the text leaves it open. It fails only when the run is
 * cancelled or has crashed. */
bool kiln_junk_trace(kiln_finding *finding, kiln_error *error);

/* When real outputs are neither plainly equal nor plainly different: running the kernels again, in
 * double or from nudged inputs, to find out. */
#pragma once

#include "execute/rerun.h"
#include "judge/finding.h"

/* Gives each disputed finding its ruling, and counts its mismatches again. `reference` is what made
 * the recorded outputs, if there are any. It fails only when the run is cancelled or has crashed.
 */
bool kiln_inquire(kiln_execution *execution, kiln_finding *findings, kiln_runnable reference,
                  kiln_error *error);

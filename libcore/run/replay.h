/* Taking a finished run's arrays to another launch, before or beyond its last one. */
#pragma once

#include "run/live.h"

/* Moves toward the state after `launch` launches, for a moment or at least one launch, and gives
 * how far it got. Going back starts over. From then on the result's verdict and outputs no longer
 * describe its arrays. */
bool kiln_replay_seek(kiln_live_run *run, size_t launch, size_t *reached, kiln_error *error);

/* The worker's part in saving an array: its bytes, in the format that the file's name asks for. */
#pragma once

#include "run/live.h"

#include <glib.h>

/* Refuses a "save" whose format cannot hold its array. It suits kiln_run_hooks.approve. */
bool kiln_saves_approve(const kiln_plan *plan, kiln_error *error);

/* The "save" of that array, in a run that finished. */
GBytes *kiln_save_encode(const kiln_live_run *run, const char *array, kiln_error *error);

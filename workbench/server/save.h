/* The worker's part in saving an array: its bytes, in the format that the file's name asks for. */
#pragma once

#include "run/live.h"
#include "workbench/digest/array_file.h"

/* Refuses a "save" whose format cannot hold its array. It suits kiln_run_hooks.approve. */
bool kiln_saves_approve(const kiln_plan *plan, kiln_error *error);

/* Of a run that finished. A picture has a `legend`. */
GBytes *kiln_save_answer(const kiln_live_run *run, kiln_array_file wanted, GString *legend,
                         kiln_error *error);

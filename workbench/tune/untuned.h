/* Before the search: the run that candidates are compared with, and what it settles for them. */
#pragma once

#include "workbench/tune/tasks.h"

/* Runs the untuned settings, and completes the space. False when tuning cannot go on. */
bool kiln_tuner_run_untuned(kiln_tuner *tuner);

/* The classic set-ups of data/experiments, which are built into the program. */
#pragma once

#include "workbench/cleanup.h"

/* Their files' names, in order. */
GStrv kiln_classics_dup_names(void);

/* NULL for any other name. */
kiln_experiment *kiln_classics_load(const char *name);

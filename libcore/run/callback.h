/* A program's own reference function: see kiln_experiment_set_reference(). */
#pragma once

#include "plan/call.h"

/* What the library itself can call. It refuses Python, which is the workbench's. */
kiln_caller kiln_callback_caller(void);

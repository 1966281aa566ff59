/* Profiling, in a worker whose driver is Oclgrind. */
#pragma once

#include "workbench/simulation/simulation.h"

/* Runs a sample of the first launch. The result gets its costs, and the verdict on its limits. */
bool kiln_profiler_run(kiln_execution *execution, kiln_listen_fn *listen, kiln_result *result,
                       kiln_error *error);

/* Tracing, in a worker whose driver is Oclgrind. */
#pragma once

#include "workbench/inside/trace.h"
#include "workbench/simulation/simulation.h"

/* The result gets its trace, and a message. */
bool kiln_tracer_run(kiln_execution *execution, kiln_listen_fn *listen,
                     const kiln_trace_request *request, kiln_result *result, kiln_error *error);

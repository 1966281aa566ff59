/* From an experiment's sample or source to a built program. */
#pragma once

#include "device/program.h"

#include <kiln/experiment.h>

/* The result gets the log, the headers and the time, also after a failure. */
kiln_program *kiln_build(kiln_context *context, const kiln_experiment *experiment,
                         const kiln_files *files, kiln_result *result, kiln_error *error);

void kiln_build_list_kernels(const kiln_program *program, kiln_result *result);

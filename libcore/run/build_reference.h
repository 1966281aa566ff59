/* Building the file of a reference kernel. */
#pragma once

#include "run/build.h"

/* `program` stays NULL where the experiment has no such file. The result gets the file among its
 * headers, and after a failure its log. */
bool kiln_build_reference(kiln_context *context, const kiln_experiment *experiment,
                          const kiln_files *files, kiln_program **program, kiln_result *result,
                          kiln_error *error);

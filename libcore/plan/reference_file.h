/* A reference kernel that lies in a file of its own. */
#pragma once

#include "model/experiment.h"

bool kiln_has_reference_file(const kiln_experiment *experiment);

/* An experiment that builds that file. It keeps the defines and the headers unless `is_bare`. NULL
 * without memory. */
kiln_experiment *kiln_reference_file_experiment(const kiln_experiment *experiment, bool is_bare);
/* Whether `is_bare` makes a difference. */
bool kiln_reference_file_inherits(const kiln_experiment *experiment);

/* What an experiment, its kernels and its device allow of a work-group. */
#pragma once

#include "model/experiment.h"
#include "workbench/tune/outcome.h"

/* From an inspection of the untuned settings. False when work-groups are not to be searched, and
 * then the tuning has a note that says why. */
bool kiln_group_rules_find(kiln_tuning *tuning, const kiln_result *plan, kiln_group_rules *rules);

/* The first step's own, or else the experiment's; or NULL. */
const char *kiln_first_step_setting(const kiln_experiment *experiment, kiln_key key);

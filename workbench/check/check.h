/* Checking a kernel under Oclgrind, a simulator that watches every access. It is optional. */
#pragma once

#include "workbench/client/client.h"

/* The path of Oclgrind's driver, or NULL when it is not installed. KILN_CHECKER overrides it. */
const char *kiln_checker_library(void);

/* Runs the experiment in a worker of its own, scaled down where needed; it blocks. Faults make the
 * status KILN_UNSAFE and are the result's diagnostics. KILN_UNSUPPORTED means "could not check".
 * The experiment's device does not matter, its variant is not "all", and it saves nothing. */
kiln_result *kiln_check(const kiln_experiment *experiment, const kiln_watch *watch);

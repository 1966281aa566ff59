/* What checks, profiles and traces share: Oclgrind, a simulator that is optional. */
#pragma once

#include "workbench/client/client.h"

/* The path of Oclgrind's driver, or NULL when it is not installed. KILN_CHECKER overrides it. */
const char *kiln_checker_library(void);

/* Its workers have Oclgrind as their only driver, and these variables too. They end with NULL. */
kiln_client *kiln_simulator_client_new(const char *const *variables);

/* A copy that suits Oclgrind. Preparing it again changes nothing. */
kiln_experiment *kiln_simulator_prepare(const kiln_experiment *experiment);

/* Oclgrind gets a variant's GPU form. This asks for its form for CPUs, if it has one. */
bool kiln_simulator_choose_cpu_form(kiln_experiment *experiment);

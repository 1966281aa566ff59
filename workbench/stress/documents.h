/* A stress job's outcome, to keep or to repeat. */
#pragma once

#include "workbench/stress/stress.h"

char *kiln_stress_to_json(const kiln_stress *stress);

/* The command that shows the failure; NULL when there is none, and for a pipeline. */
char *kiln_stress_command(const kiln_stress *stress);

/* Its case, as a file for "kiln test" that fails until the kernel is mended; NULL if nothing ran.
 */
kiln_experiment *kiln_stress_test(const kiln_stress *stress);

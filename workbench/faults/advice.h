/* What to do about a race or a divergence, or why a report may not matter. */
#pragma once

#include "workbench/faults/excuses.h"

/* Appends sentences, each after a space; or nothing. */
void kiln_fault_advise(const kiln_scene *scene, const kiln_fault *fault, kiln_excuse excuse,
                       GString *text);

/* What happened, in plain words and with the names of the run's arrays. */
#pragma once

#include "workbench/faults/scene.h"

void kiln_fault_describe(const kiln_scene *self, const kiln_fault *fault, GString *text);
